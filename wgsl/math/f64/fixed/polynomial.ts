import type { Coefficient } from "../backend.ts";
import { fixedPoint, leading } from "./constants.ts";

/** A polynomial in fixed point. */
export interface FixedPolynomial {
  /** Lowest power first. */
  readonly coefficients: readonly Coefficient[];
  /** Coefficients to use instead where a second parameter, a `bool`, is true. */
  readonly alternative?: readonly Coefficient[];
  /** The largest size of the argument. */
  readonly reach: number;
}

/** The highest binary point at which numbers up to `size` fit, with a little to spare. */
function pointFor(size: number): number {
  return 62 - Math.floor(Math.log2(size * 1.001));
}

/** The binary point of each partial sum of Horner's rule, from the result up. */
function pointsOf({ coefficients, alternative = [], reach }: FixedPolynomial): number[] {
  const size = (set: readonly Coefficient[], power: number) =>
    set.slice(power).reduceRight<number>((sum, c) => sum * reach + Math.abs(leading(c)), 0);
  const points: number[] = [];
  for (let power = 0; power < Math.max(coefficients.length, alternative.length); power++) {
    const fitting = pointFor(Math.max(size(coefficients, power), size(alternative, power)));
    // Where it fits, take the point from which a product lands on the next one with no shift.
    const natural = power === 0 ? Infinity : points[power - 1] + 64 - pointFor(reach);
    points.push(Math.min(fitting, natural));
  }
  return points;
}

/** The binary point of the polynomial's result. */
export const resultPoint = (polynomial: FixedPolynomial): number => pointsOf(polynomial)[0];

/** Declares `name(x: vec2u) -> vec2u`, from `pointFor(reach)` to {@link resultPoint}. */
export function fixedPolynomial(name: string, polynomial: FixedPolynomial): string {
  const { coefficients, alternative, reach } = polynomial;
  const points = pointsOf(polynomial);
  const steps = points.map((point, power) => {
    const spell = (set: readonly Coefficient[]) => fixedPoint(set[power] ?? 0, point);
    const coefficient = alternative
      ? `select(${spell(coefficients)}, ${spell(alternative)}, is_alternative)`
      : spell(coefficients);
    if (power === points.length - 1) return `  var sum = ${coefficient};`;
    const shift = point - (points[power + 1] + pointFor(reach) - 64);
    const product = shift === 0
      ? "lw_fixed_mul(sum, x)"
      : `lw_shl64(lw_fixed_mul(sum, x), ${shift}u)`;
    return `  sum = lw_add64(${product}, ${coefficient});`;
  });
  return `fn ${name}(x: vec2u${alternative ? ", is_alternative: bool" : ""}) -> vec2u {
${steps.reverse().join("\n")}
  return sum;
}`;
}

/** Declares `name(x: lw_real) -> lw_real`. Its error is near 2^-60 of the sum of the terms' sizes. */
export function realPolynomial(
  name: string,
  coefficients: readonly Coefficient[],
  reach: number,
): string {
  const polynomial = { coefficients, reach };
  return `${fixedPolynomial(`${name}_fixed`, polynomial)}

fn ${name}(x: lw_real) -> lw_real {
  let sum = ${name}_fixed(lw_real_to_fixed(x, ${pointFor(reach)}));
  return lw_real_of_fixed(sum, ${resultPoint(polynomial)});
}`;
}
