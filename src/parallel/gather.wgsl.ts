// Shaders in which each thread looks something up in an array, of which they see one window.

import { wgsl } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import { GpuError } from "../device/errors.ts";
import { bytesOf } from "../gpu/types.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import { bitsOf, elementsOf, isFloat, ordering, zeroTest } from "./elements.wgsl.ts";

const WINDOW_PARAMS = { count: "u32", window_start: "u32", window_length: "u32" } as const;

/** The arrays of a lookup. `elements` is the window. */
function lookupOf(queryBytes: number, elementBytes: number, resultBytes: number) {
  return {
    queries: elementsOf(queryBytes, "read"),
    elements: elementsOf(elementBytes, "read"),
    results: elementsOf(resultBytes, "read_write"),
  };
}

const QUERY = `
  let i = group * ${WORKGROUP_SIZE}u + local_index;
  if (i >= params.count) { return; }
  let query = queries[params.queries_start + i];`;

const WIDENED: Partial<Record<ScalarType, string>> = {
  u32: "vec2u(query, 0u)",
  i32: "lw_widen(i32(query))",
};

export const takeShader = shader((_, bytes: number, indexType: ScalarType) => {
  const isSigned = indexType.startsWith("i");
  return {
    label: "take",
    params: { ...WINDOW_PARAMS, total: "u32" },
    arrays: lookupOf(bytesOf(indexType), bytes, bytes),
    failure: ([low, high, length]: Uint32Array) => {
      const bits = (BigInt(high) << 32n) | BigInt(low);
      const index = isSigned ? BigInt.asIntN(64, bits) : bits;
      return new GpuError(
        "validation",
        `take's index ${index} is out of range for an array of length ${length}`,
      );
    },
    main: wgsl`${QUERY}
  let given = ${WIDENED[indexType] ?? "query"};
#if ${isSigned}
  let index = lw_add64(given, vec2u(params.total & lw_sign_mask(given.y), 0u));
#else
  let index = given;
#endif
  if ((index.y != 0u) | (index.x >= params.total)) { fail(vec3u(given, params.total)); }
  let at = index.x - params.window_start;
  if (at < params.window_length) {
    results[params.results_start + i] = elements[params.elements_start + at];
  }`,
  } as const;
});

/** Counts the window's elements that come before each query, and adds those of earlier windows. */
export const searchShader = shader((_, type: ScalarType) => ({
  label: "searchsorted",
  params: { ...WINDOW_PARAMS, is_right: "u32" },
  arrays: lookupOf(bytesOf(type), bytesOf(type), 4),
  declarations: `
alias Bits = ${bitsOf(bytesOf(type))};
${ordering(type)}
${zeroTest(type)}

// The zeros are equal here, as in NumPy.
fn key_of(bits: Bits) -> Bits {
  return sort_key(${isFloat(type) ? "select(bits, Bits(), is_zero(bits))" : "bits"}, 0u);
}`,
  main: `${QUERY}
  let wanted = key_of(query);
  var low = 0u;
  for (var high = params.window_length; low < high;) {
    let middle = (low + high) / 2u;
    let key = key_of(elements[params.elements_start + middle]);
    let is_before = select(precedes(key, wanted), !precedes(wanted, key), params.is_right != 0u);
    if (is_before) { low = middle + 1u; } else { high = middle; }
  }
  let at = params.results_start + i;
  if (params.window_start > 0u) { low += results[at]; }
  results[at] = low;`,
}));
