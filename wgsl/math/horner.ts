import { f32 } from "../constants.ts";

/**
 * A WGSL expression for the polynomial in the variable `x` with `coefficients`, lowest power first.
 * `spell` writes a coefficient, and `step` names the multiply-add.
 */
export function horner(
  x: string,
  coefficients: readonly number[],
  spell: (value: number) => string = f32,
  step: string = "fma",
): string {
  return coefficients.map((value) => spell(value))
    .reduceRight((higher, coefficient) => `${step}(${higher}, ${x}, ${coefficient})`);
}
