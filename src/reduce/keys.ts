// An element's key is an unsigned integer of its width that sorts as the element does. Comparing
// keys is exact where a driver would flush subnormals or mishandle NaN.

import { bytesOf, viewAs } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";

const KEYS: Record<ScalarType, string> = {
  u32: "ull(bits)",
  i32: "ull(bits ^ 0x80000000u)",
  f32: "ull(bits ^ (u32(i32(bits) >> 31u) | 0x80000000u))",
  u64: "lw_ull(bits)",
  i64: "lw_ull(bits ^ vec2u(0u, 0x80000000u))",
  f64: "lw_ull(bits ^ (vec2u(u32(i32(bits.y) >> 31u)) | vec2u(0u, 0x80000000u)))",
};

/** Declares `key_of(bits)` and `is_below(key, key)`. NaNs sort outside the infinities. */
export function keyRoutines(type: ScalarType): string {
  const below = bytesOf(type) === 8 ? "lw_less64(lw_ull_words(a), lw_ull_words(b))" : "a.lo < b.lo";
  return `
fn key_of(bits: Bits) -> ulonglong { return ${KEYS[type]}; }
fn is_below(a: ulonglong, b: ulonglong) -> bool { return ${below}; }`;
}

/** The element whose key is the low bits of `key`. */
export function elementOfKey(type: ScalarType, key: bigint): number | bigint {
  const sign = 1n << BigInt(8 * bytesOf(type) - 1);
  const isNegativeFloat = type.startsWith("f") && (key & sign) === 0n;
  const bits = type.startsWith("u") ? key : isNegativeFloat ? ~key : key ^ sign;
  return viewAs(type, BigUint64Array.of(bits).buffer)[0];
}
