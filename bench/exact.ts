// The normal distribution function in JavaScript, for checking the rows' output.

/** Taylor's series, good to 1e-12 for |x| <= 3. */
function erf(x: number): number {
  let sum = 0;
  for (let n = 0, term = x; n < 80; term *= -x * x / ++n) sum += term / (2 * n + 1);
  return sum * 2 / Math.sqrt(Math.PI);
}

const erfc = (x: number): number => 1 - erf(x);
export const normcdf = (x: number): number => erfc(-x * Math.SQRT1_2) / 2;
