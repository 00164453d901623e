import { shader, WORKGROUP_SIZE } from "../../src/run/shader.ts";
import { f64, u32 } from "../../wgsl/constants.ts";
import { FUNCTIONS, routineOf } from "../math/mod.ts";
import { expectedOf } from "./exact.ts";
import { referenceSource } from "./reference.wgsl.ts";
import { linkVariant, type Variant } from "./variants.ts";

export const INPUTS_PER_THREAD = 16;

const bitsOf = (x: number): string => u32(new Uint32Array(Float32Array.of(x).buffer)[0]);

/** Arguments that the reference does not take, or at which a function is exactly 0. */
function exactCases(name: string, part: number): string {
  return [0, -0, Infinity, -Infinity, 0.5, 1, -1, 2].flatMap((x) => {
    const { rounded, residual } = expectedOf(name, "f32", [x])[part];
    const isRight = Number.isNaN(rounded) ? "is_nan(result)" : `result == ${bitsOf(rounded)}`;
    const isExact = residual === 0 || x === 0 || !Number.isFinite(x);
    return isExact ? [`if (bits == ${bitsOf(x)}) { return verdict(${isRight}); }`] : [];
  }).join("\n  ");
}

/** A shader in which each thread tries some arguments and keeps the worst that it has seen. */
export const sweepShader = shader((target, name: string, part: number, variant: Variant) => ({
  label: `the sweep of ${name}`,
  params: { first: "u32", stride: "u32" },
  arrays: { worst: { type: "Worst", access: "read_write" } },
  declarations: judging(name, part),
  main: `
  let thread = group * ${WORKGROUP_SIZE}u + local_index;
  var record = worst[thread];
  for (var k = 0u; k < ${INPUTS_PER_THREAD}u; k++) {
    let bits = (params.first + k * arrayLength(&worst) + thread) * params.stride;
    let result = bitcast<u32>(vec2f(${routineOf(name, "f32")}(bitcast<f32>(bits)))[${part}]);
    let error = f32(error_of(bits, result));
    if (error >= record.error) { record = Worst(error, bits, result); }
  }
  worst[thread] = record;`,
  link: (bindings: string, rest: string) => linkVariant(bindings + rest, target, variant),
}));

/** Declares `error_of`, for an argument and the result that the function gave. */
export function judging(name: string, part: number): string {
  const { bound, floor, sweep, domain = [-Infinity, Infinity] } = FUNCTIONS[name];
  const [low, high] = domain.map((end) => f64(Math.max(-(2 ** 128), Math.min(end, 2 ** 128))));
  const [below, above] = [-1, 1].map((x) => f64(floor?.(x) ?? 0));
  return `
struct Worst { error: f32, argument: u32, result: u32 }
${referenceSource()}

const WRONG = 0x1p100lf;
fn verdict(is_right: bool) -> f64 { return select(WRONG, 0.0lf, is_right); }
fn is_nan(bits: u32) -> bool { return (bits & 0x7fffffffu) > 0x7f800000u; }

// In ulps. widen takes infinity for 2^128.
fn error_of(bits: u32, result: u32) -> f64 {
  ${exactCases(name, part)}
  let x = widen(bits);
  if (is_nan(bits) || x < ${low} || x > ${high}) { return verdict(is_nan(result)); }
  let reference = ${sweep![part]};
  if (abs(reference) == UNDEFINED) { return verdict(is_nan(result)); }
  let exact = clamp(reference, -0x1p128lf, 0x1p128lf);
  let size = max(abs(exact), select(${above}, ${below}, x < 0.0lf));
  let is_negative = select(exact, x, exact == 0.0lf) < 0.0lf;
  if (is_nan(result) || (size == abs(exact) && is_negative != (result >= 0x80000000u))) { return WRONG; }
  let error = abs(widen(result) - exact) * power_of_two(23 - clamp(binade_of(size), -126, 127));
  return select(min(error, WRONG), WRONG, ${bound === 0} && error > 0.5lf);
}`;
}
