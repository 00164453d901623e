// A weighted choice is an inversion of the weights' running sums, through Chen and Asau's guide table
// ("On generating random variates from an empirical distribution", 1974). The sums are 64-bit
// integers, so they are exact, and a weight of 0 is never drawn.

import { isWithin, UNSIGNED } from "../../../wgsl/random/laws/table.ts";
import { GpuError } from "../../device/errors.ts";
import { viewAs } from "../../gpu/types.ts";
import { shader, WORKGROUP_SIZE } from "../../run/shader.ts";
import type { DrawType } from "../types.ts";
import { bitsType } from "./sampler.wgsl.ts";

const INDEX = `let k = group * ${WORKGROUP_SIZE}u + local_index;
  if (k > params.last) { return; }`;

const weightsOf = (type: DrawType) => (
  { type: bitsType(type), access: "read", startUnit: type === "f32" ? 4 : 8 } as const
);

function weightAt(type: DrawType): string {
  const bits = "weights[params.weights_start + k]";
  return type === "f32" ? `float2double(bitcast<f32>(${bits}))` : `double(${bits})`;
}

/** Checks each weight, and raises `largest` to the greatest exponent field: at least 1, unless all are 0. */
export const measureWeights = shader((_, type: DrawType) => ({
  label: "choice's check of weights",
  params: { last: "u32" },
  arrays: { weights: weightsOf(type), largest: { type: "atomic<u32>", access: "read_write" } },
  failure: ([index, ...bits]) =>
    new GpuError(
      "validation",
      `choice's weights[${index}] must be 0 or more and finite; got ${
        viewAs("f64", Uint32Array.from(bits).buffer)[0]
      }`,
    ),
  main: `
  ${INDEX}
  let weight = ${weightAt(type)};
  if (!(${isWithin("weight", UNSIGNED, "f64")})) { fail(vec3u(k, weight.bits)); }
  let size = select(max(lw_double_field(weight), 1u), 0u, lw_double_is_zero(weight));
  if (size > atomicLoad(&largest[0])) { atomicMax(&largest[0], size); }`,
}));

/** The weights as integers below 2^bits, the largest with its top bit set unless it is subnormal. */
export const scaleWeights = shader((_, type: DrawType) => ({
  label: "choice's scaling of weights",
  params: { last: "u32", bits: "u32" },
  arrays: {
    weights: weightsOf(type),
    largest: { type: "u32", access: "read" },
    whole: { type: "vec2u", access: "write" },
  },
  failure: () => new GpuError("validation", "choice's weights must not all be 0"),
  main: `
  ${INDEX}
  if (k == 0u && largest[0] == 0u) { fail(vec3u()); }
  let power = i32(params.bits) + 1022 - i32(largest[0]);
  whole[k] = lw_ull_words(double2ull_rz(dldexp(${weightAt(type)}, power)));`,
}));

/** For a shader with the array `sums`. */
export const SEARCH = `
// The first index, among those of bounds, whose sum is above the word's share of the total.
fn search(word: vec2u, bounds: vec2u, last: u32) -> u32 {
  var low = bounds.x;
  var high = bounds.y;
  if (low < high) {
    let share = lw_mul128(word, sums[last]).zw;
    while (low < high) {
      let middle = (low + high) >> 1u;
      let is_above = lw_less64(share, sums[middle]);
      low = select(middle + 1u, low, is_above);
      high = select(high, middle, is_above);
    }
  }
  return low;
}`;

/** For each value of a word's top bits, the first and last index that it can give. */
export const makeGuide = shader(() => ({
  label: "choice's guide",
  params: { last: "u32", last_weight: "u32", shift: "u32" },
  arrays: { sums: { type: "vec2u", access: "read" }, guide: { type: "vec2u", access: "write" } },
  declarations: SEARCH,
  main: `
  ${INDEX}
  let whole = vec2u(0u, params.last_weight);
  guide[k] = vec2u(
    search(vec2u(0u, k << params.shift), whole, whole.y),
    search(~vec2u(0u, ~k << params.shift), whole, whole.y),
  );`,
}));
