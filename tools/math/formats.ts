export type FloatType = "f32" | "f64";

export const FLOAT_TYPES: readonly FloatType[] = ["f32", "f64"];

export const FORMATS = {
  f32: { Array: Float32Array, precision: 24, minExponent: -126, maxExponent: 127 },
  f64: { Array: Float64Array, precision: 53, minExponent: -1022, maxExponent: 1023 },
} as const;

export function largestOf(type: FloatType): number {
  return (2 - 2 ** (1 - FORMATS[type].precision)) * 2 ** FORMATS[type].maxExponent;
}

/** floor(log2 |x|), which `Math.log2` alone gets wrong just below a power of two. */
export function exponentOf(x: number): number {
  const guess = Math.floor(Math.log2(Math.abs(x)));
  return Math.abs(x) < 2 ** guess ? guess - 1 : guess;
}

/** The spacing of floats in the binade that starts at 2^exponent, as a power of two. */
export function ulpExponent(exponent: number, type: FloatType): number {
  const { minExponent, precision } = FORMATS[type];
  return Math.max(exponent, minExponent) - precision + 1;
}

export const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);
