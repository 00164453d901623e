// What the shaders on whole arrays need to know of an element. It travels as `Bits`.

import { unroll } from "../../wgsl/template.ts";
import { fromBits } from "../core/literal.ts";
import type { ScalarType } from "../core/values.ts";
import { bytesOf } from "../gpu/types.ts";
import { conversionText, LANGUAGE_TYPES } from "../lang/check/routines.ts";
import type { ArraySpec } from "../run/shader.ts";

export const isFloat = (type: ScalarType): boolean => type.startsWith("f");

/** The WGSL type of the bits of an element of this size. */
export const bitsOf = (bytes: number): string => bytes === 8 ? "vec2u" : "u32";

/** An array of elements of this size, bound in place at any offset. */
export function elementsOf<A extends ArraySpec["access"]>(bytes: number, access: A) {
  return { type: bitsOf(bytes), access, startUnit: bytes };
}

const IS_NAN: Partial<Record<ScalarType, string>> = {
  f32: "isnanf(bitcast<f32>(bits))",
  f64: "disnan(double(bits))",
};

/**
 * Declares `is_nan(bits)`, `precedes(key, key)` and `sort_key(bits, flip)`. Keys are in the order of
 * the values, with -0 below +0, or in reverse if `flip` is all ones. Every NaN has the last key.
 */
export function ordering(type: ScalarType): string {
  return `
fn is_nan(bits: Bits) -> bool { return ${IS_NAN[type] ?? false}; }
fn precedes(a: Bits, b: Bits) -> bool { return ${
    bytesOf(type) === 8 ? "lw_less64(a, b)" : "a < b"
  }; }
fn sort_key(bits: Bits, flip: u32) -> Bits {
  return select(lw_key_${type}(bits) ^ Bits(flip), Bits(0xffffffffu), is_nan(bits));
}`;
}

/** Declares `is_zero(bits)`, which holds of -0 too. */
export function zeroTest(type: ScalarType): string {
  const top = isFloat(type) ? "0x7fffffffu" : "0xffffffffu";
  const size = bytesOf(type) === 8 ? `(bits.x | (bits.y & ${top}))` : `(bits & ${top})`;
  return `fn is_zero(bits: Bits) -> bool { return ${size} == 0u; }`;
}

/** Declares `value_of(bits)`, the double nearest to an element. */
export function widening(type: ScalarType, fromFloat: string = "lw_summand"): string {
  const value = type === "f32"
    ? `${fromFloat}(x)`
    : conversionText(LANGUAGE_TYPES[type], LANGUAGE_TYPES.f64, "x");
  return `
fn value_of(bits: Bits) -> double {
  let x = ${fromBits(type, "bits")};
  return ${value};
}`;
}

/** Statements of a shader's `main` that run `body` with `name` from 0 up to `count`. */
export type Repeat = (name: string, count: number, body: string) => string;

/**
 * Copies of the body, which keep local arrays in registers. Where each costs compile time, a loop
 * instead, which the driver cannot unroll because it does not know that `grid.z` is 1.
 */
export function repeating(isLong: boolean): Repeat {
  return (name, count, body) =>
    isLong && count > 1
      ? `for (var ${name} = 0u; ${name} < ${count}u * grid.z; ${name}++) {${body}\n  }`
      : unroll(count, (n) => `{\n    const ${name} = ${n}u;${body}\n  }`);
}
