// Numbers from coefficients.ts, as integer code needs them. A fixed-point number with its binary
// point at p is the 64-bit two's complement integer nearest to the value times 2^p.

import { u32, words } from "../../../constants.ts";
import type { Coefficient } from "../backend.ts";

const partsOf = (value: Coefficient): readonly number[] =>
  typeof value === "number" ? [value] : value;

/** The value's leading double. */
export const leading = (value: Coefficient): number => partsOf(value)[0];

/** The value times 2^point, to within a unit. */
export function scaled(value: Coefficient, point: number): bigint {
  return partsOf(value).reduce((sum, part) => sum + BigInt(Math.round(part * 2 ** point)), 0n);
}

/** An `lw_real` constant. */
export function realConstant(value: Coefficient): string {
  if (leading(value) === 0) return "lw_real(vec2u(0u), lw_exponent_of_zero, 0u)";
  const signed = scaled(value, 200);
  const size = signed < 0n ? -signed : signed;
  const length = size.toString(2).length;
  const sign = u32(signed < 0n ? 2 ** 31 : 0);
  return `lw_real(${words(size >> BigInt(length - 64))}, ${length - 201}, ${sign})`;
}
