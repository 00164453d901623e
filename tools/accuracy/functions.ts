// The math functions whose accuracy is promised, and the measure of their error.

export type FloatType = "f32" | "f64";

/** Each function's promised worst error in ulps. 0 stands for correct rounding. */
export const BOUNDS = {
  abs: 0,
  ceil: 0,
  floor: 0,
  fmod: 0,
  sqrt: 0,
  rsqrt: 1,
  exp: 1,
  expm1: 1,
  log: 1,
  log1p: 1,
  pow: 1,
  sin: 1,
  cos: 1,
  erf: 2,
  erfc: 2,
  erfcinv: 2,
  normcdf: 2,
  normcdfinv: 2,
} as const;

export type FunctionName = keyof typeof BOUNDS;

export const FUNCTION_NAMES = Object.keys(BOUNDS) as FunctionName[];

export const arityOf = (name: FunctionName): number => name === "pow" || name === "fmod" ? 2 : 1;

/** What a kernel calls the function. */
export function routineOf(name: FunctionName, type: FloatType): string {
  return type === "f64" ? `d${name}` : name === "abs" ? "fabsf" : `${name}f`;
}

export const FORMATS = {
  f32: { Array: Float32Array, precision: 24, minExponent: -126, maxExponent: 127 },
  f64: { Array: Float64Array, precision: 53, minExponent: -1022, maxExponent: 1023 },
} as const;

/**
 * An exact result: its nearest float, and the rest in ulps of the exact value. An infinity that is
 * within half an ulp of it counts as the power of two after the largest float.
 */
export interface Expected {
  readonly rounded: number;
  readonly residual: number;
}

export function largestOf(type: FloatType): number {
  return (2 - 2 ** (1 - FORMATS[type].precision)) * 2 ** FORMATS[type].maxExponent;
}

const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);

/** floor(log2 |x|), which `Math.log2` alone gets wrong just below a power of two. */
function exponentOf(x: number): number {
  const guess = Math.floor(Math.log2(Math.abs(x)));
  return Math.abs(x) < 2 ** guess ? guess - 1 : guess;
}

/** The spacing of floats in the binade that starts at 2^exponent, as a power of two. */
export function ulpExponent(exponent: number, type: FloatType): number {
  const { minExponent, precision } = FORMATS[type];
  return Math.max(exponent, minExponent) - precision + 1;
}

/** The distance from `actual` to the exact value in ulps; Infinity for a wrong sign or class. */
export function ulpError(actual: number, { rounded, residual }: Expected, type: FloatType): number {
  if (Object.is(actual, rounded)) return Number.isFinite(rounded) ? Math.abs(residual) : 0;
  if (isNegative(actual) !== isNegative(rounded)) return Infinity;
  if (!Number.isFinite(actual) || !Number.isFinite(rounded)) {
    const isBorderline = Math.min(Math.abs(actual), Math.abs(rounded)) === largestOf(type);
    return isBorderline && residual ? Math.abs(Math.sign(actual - rounded) - residual) : Infinity;
  }
  let exponent = exponentOf(rounded);
  if (Math.abs(rounded) === 2 ** exponent && isNegative(residual) !== isNegative(rounded)) {
    exponent--;
  }
  return Math.abs((actual - rounded) / 2 ** ulpExponent(exponent, type) - residual);
}

/** Whether `actual` keeps the promise. An error equal to the bound fails: exact results stay so. */
export function meetsBound(
  name: FunctionName,
  type: FloatType,
  actual: number,
  expected: Expected,
): boolean {
  return Object.is(actual, expected.rounded) || ulpError(actual, expected, type) < BOUNDS[name];
}

/** A measurement's worst error, its arguments, and whether every result was in bounds. */
export interface Finding {
  readonly error: number;
  readonly at: readonly number[];
  readonly passed: boolean;
}
