// The keys of wgsl/tile/keys.wgsl.ts, widened to 64 bits.

import { bytesOf, viewAs } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";

/** Declares `key_of(bits)` and `is_below(key, key)`. NaNs sort outside the infinities. */
export function keyRoutines(type: ScalarType): string {
  const below = bytesOf(type) === 8 ? "lw_less64(lw_ull_words(a), lw_ull_words(b))" : "a.lo < b.lo";
  return `
fn key_of(bits: Bits) -> ulonglong { return ${
    bytesOf(type) === 8 ? "lw_ull" : "ull"
  }(lw_key_${type}(bits)); }
fn is_below(a: ulonglong, b: ulonglong) -> bool { return ${below}; }`;
}

/** The element whose key is the low bits of `key`. */
export function elementOfKey(type: ScalarType, key: bigint): number | bigint {
  const sign = 1n << BigInt(8 * bytesOf(type) - 1);
  const isNegativeFloat = type.startsWith("f") && (key & sign) === 0n;
  const bits = type.startsWith("u") ? key : isNegativeFloat ? ~key : key ^ sign;
  return viewAs(type, BigUint64Array.of(bits).buffer)[0];
}
