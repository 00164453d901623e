import type { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";
import { type Columns, reduceBlocks } from "./columns.ts";
import { elementOfKey, keyRoutines } from "./keys.ts";

const IS_NUMBER: Partial<Record<ScalarType, string>> = {
  f32: "!isnanf(bitcast<f32>(bits))",
  f64: "!disnan(double(bits))",
};

/** The least key, after an xor with `flip`. A float's identity is the key of a NaN. */
const leastKey = (type: ScalarType) => ({
  label: "reduce.min or max",
  params: { flip: "vec2u" },
  count: 1,
  type: "u64",
  operator: "min",
  declarations: keyRoutines(type),
  visit: `let key = lw_ull(lw_ull_words(key_of(bits)) ^ params.flip);
  if (${IS_NUMBER[type] ?? true} && is_below(key, column0)) { column0 = key; }`,
} as const satisfies Columns);

/** The least or greatest element of `x`, which is not empty. NaN only if every element is. */
export async function extreme(
  x: DeviceArray<ScalarType>,
  which: "min" | "max",
): Promise<number | bigint> {
  const flip = which === "max" ? -1 : 0;
  const values = { flip: [flip, bytesOf(x.type) === 8 ? flip : 0] };
  const keys = new BigUint64Array(await reduceBlocks(x, leastKey(x.type), values));
  let least = keys[0];
  for (let block = 1; block < keys.length; block++) if (keys[block] < least) least = keys[block];
  return elementOfKey(x.type, least ^ BigInt(flip));
}
