// What a file in specs/ is written with. Such a file exports `output`, the path of the file to
// generate, and `constants()`, which returns that file's exports by name.

import { type Real, real, type RealLike } from "../mpfr/real.ts";
import type { Format, Value } from "./formats.ts";
import { errorsOf, largest, remez, type Sample } from "./remez.ts";

export { Real, real, withPrecision } from "../mpfr/real.ts";
export * from "../mpfr/special.ts";
export * from "./formats.ts";

/** One export of a generated file. */
export interface Constant {
  /** Its doc comment. */
  readonly about: string;
  readonly value: Value;
  /** A fit's worst weighted error, with its coefficients rounded. */
  readonly error?: number;
}

export type Constants = Record<string, Constant>;

export interface Fit {
  /** The function to approximate. It is never called at 0 or at the interval's ends. */
  readonly f: (x: Real) => Real;
  readonly interval: readonly [RealLike, RealLike];
  readonly degree: number;
  /** The error is weight (polynomial - f). By default it is 1 / f, for the relative error. */
  readonly weight?: (x: Real, fx: Real) => RealLike;
  /** The coefficients' format, or each power's. */
  readonly format: Format | ((power: number) => Format);
  /** Values that the lowest coefficients must have. */
  readonly given?: readonly RealLike[];
}

const SAMPLES_PER_COEFFICIENT = 48;

/** Points that crowd towards the ends as Chebyshev's do, placed unevenly so as to miss 0. */
function sample({ f, interval, degree, weight }: Fit): Sample[] {
  const count = SAMPLES_PER_COEFFICIENT * (degree + 2);
  const [low, high] = interval.map(real);
  return Array.from({ length: count }, (_, k) => {
    const angle = Math.PI / 2 * (k + 0.3) / (count - 0.6);
    const x = high.sub(low).mul(real(angle).sin().pow(2)).add(low);
    const value = f(x);
    const point = { x, value, weight: real(weight?.(x, value) ?? real(1).div(value)).abs() };
    if (Number.isFinite(value.mul(point.weight).toNumber())) return point;
    throw new RangeError(`Cannot fit: the function or its weight is not finite at ${x.toNumber()}`);
  });
}

/**
 * A minimax polynomial's coefficients, lowest power first. They are rounded from the lowest up,
 * and the rest are fitted again each time, so that they make up for the rounding.
 */
export function polynomial(about: string, fit: Fit): Constant {
  const formatOf = (power: number) =>
    typeof fit.format === "function" ? fit.format(power) : fit.format;
  const samples = sample(fit);
  const coefficients: Real[] = [];
  for (let power = 0, rest = samples; power <= fit.degree; power++) {
    const best = fit.given?.[power] ?? remez(rest, fit.degree + 1 - power)[0];
    const rounded = formatOf(power).round(real(best));
    coefficients.push(rounded);
    rest = rest.map(({ x, value, weight }) => (
      { x, value: value.sub(rounded).div(x), weight: weight.mul(x).abs() }
    ));
  }
  const value = coefficients.map((coefficient, power) => formatOf(power).encode(coefficient));
  return { about, value, error: largest(errorsOf(coefficients, samples)) };
}

/** One number, or an array of them, in `format`. */
export function constant(about: string, x: RealLike | RealLike[], format: Format): Constant {
  const encode = (each: RealLike) => format.encode(real(each));
  return { about, value: Array.isArray(x) ? x.map(encode) : encode(x) };
}
