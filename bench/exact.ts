// The error functions in JavaScript, for checking the rows' output.

/** Taylor's series, good to 1e-12 for |x| <= 3. */
export function erf(x: number): number {
  let sum = 0;
  for (let n = 0, term = x; n < 80; term *= -x * x / ++n) sum += term / (2 * n + 1);
  return sum * 2 / Math.sqrt(Math.PI);
}

export const erfc = (x: number): number => 1 - erf(x);
export const normcdf = (x: number): number => erfc(-x * Math.SQRT1_2) / 2;

/** The inverse of a monotonic function, by bisection from -4 to 4. */
export const inverseOf = (f: (x: number) => number) => (p: number): number => {
  let x = 0;
  for (let step = 2; step > 1e-12; step /= 2) x += Math.sign((p - f(x)) * (f(1) - f(0))) * step;
  return x;
};
