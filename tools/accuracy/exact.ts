import type { Descriptor, Helps } from "../math/descriptor.ts";
import { type FloatType, FORMATS, ulpExponent } from "../math/formats.ts";
import { FUNCTIONS, typesOf } from "../math/mod.ts";
import type { Binary, Unary } from "../mpfr/library.ts";
import { type Real, real, withPrecision } from "../mpfr/real.ts";
import * as special from "../mpfr/special.ts";
import * as statistics from "../mpfr/statistics.ts";
import type { Expected } from "./measure.ts";

/** Bits beyond the type's, so that the residual is good to about a millionth of an ulp. */
const GUARD_BITS = 24;

const helpsIn = (type: FloatType): Helps => ({ ...special, ...statistics, type });
const HELPS = { f32: helpsIn("f32"), f64: helpsIn("f64") };

function inType(exact: Real, type: FloatType | "i32"): Expected {
  if (type === "i32") return { rounded: exact.toNumber(), residual: 0 };
  const { maxExponent } = FORMATS[type];
  const rounded = type === "f32" ? exact.toFloat() : exact.toNumber();
  const exponent = exact.exponent();
  const isFinite = Number.isFinite(rounded);
  if (!isFinite && exponent !== maxExponent) return { rounded, residual: 0 };
  const from = isFinite ? rounded : real(Math.sign(rounded)).scale(maxExponent + 1);
  return { rounded, residual: exact.sub(from).scale(-ulpExponent(exponent, type)).toNumber() };
}

/** What MPFR gives for each of the function's results at `args`. */
export function expectedOf(
  name: string,
  type: FloatType,
  args: readonly number[],
  guardBits: number = GUARD_BITS,
): Expected[] {
  const own: Descriptor["exact"] = (_, x, y) =>
    y ? x.binary(name as Binary, y) : x.unary(name as Unary);
  const { bound, exact = own } = FUNCTIONS[name];
  // Roots and powers come far closer to a tie than chance would bring them.
  const bits = (bound === 0 || bound === 1 ? 2 : 1) * FORMATS[type].precision + guardBits;
  const { results } = typesOf(name, type);
  return withPrecision(
    bits,
    () =>
      [exact(HELPS[type], ...args.map(real))].flat()
        .map((value, k) => inType(real(value), results[k])),
  );
}
