import { type Real, real, withPrecision } from "../mpfr/real.ts";
import { erfcinv, normcdf, normcdfinv } from "../mpfr/special.ts";
import {
  BOUNDS,
  type Expected,
  type FloatType,
  FORMATS,
  type FunctionName,
  ulpExponent,
} from "./functions.ts";

const COMPOSED = { erfcinv, normcdf, normcdfinv };

/** Bits beyond the type's, so that the residual is good to about a millionth of an ulp. */
const GUARD_BITS = 24;

function evaluate(name: FunctionName, x: number, y: number): Real {
  if (name === "pow" || name === "fmod") return real(x)[name](y);
  if (name === "erfcinv" || name === "normcdf" || name === "normcdfinv") {
    return COMPOSED[name](real(x));
  }
  // IEEE 754 keeps the sign of this zero, and MPFR does not.
  return name === "rsqrt" && x === 0 ? real(1 / x) : real(x)[name]();
}

/** What MPFR gives for the function at `x` (and `y`, if it takes two arguments). */
export function expectedOf(name: FunctionName, type: FloatType, x: number, y: number): Expected {
  const { precision, maxExponent } = FORMATS[type];
  // Roots and powers come far closer to a tie than chance would bring them.
  const bits = (BOUNDS[name] < 2 ? 2 : 1) * precision + GUARD_BITS;
  return withPrecision(bits, () => {
    const exact = evaluate(name, x, y);
    const rounded = type === "f32" ? exact.toFloat() : exact.toNumber();
    const exponent = exact.exponent();
    const isFinite = Number.isFinite(rounded);
    if (!isFinite && exponent !== maxExponent) return { rounded, residual: 0 };
    const from = isFinite ? rounded : real(Math.sign(rounded)).scale(maxExponent + 1);
    return { rounded, residual: exact.sub(from).scale(-ulpExponent(exponent, type)).toNumber() };
  });
}
