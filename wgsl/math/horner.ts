import { f32, f64 } from "../constants.ts";

/**
 * A WGSL expression for the polynomial in the variable `x` with `coefficients`, lowest power first.
 * `spell` writes a coefficient.
 */
export function horner(
  x: string,
  coefficients: readonly number[],
  spell: (value: number) => string = f32,
): string {
  return coefficients.map((value) => spell(value))
    .reduceRight((higher, coefficient) => `fma(${higher}, ${x}, ${coefficient})`);
}

/** The same in native f64. */
export const horner64 = (x: string, coefficients: readonly number[]): string =>
  horner(x, coefficients, f64);
