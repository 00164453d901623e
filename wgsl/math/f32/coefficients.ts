// Written by `deno task fit math_f32` from tools/fit/specs/math_f32.ts.
// Polynomials are listed from the lowest power up.

/** ln 2. The first part's product with an integer below 512 is exact. */
export const LN2_PARTS = [0.693145751953125, 0.000001428606765330187] as const;

/** e^r for |r| <= ln 2 / 2. Error: 2^-28.3. */
export const EXP = [
  1,
  1,
  0.4999999403953552,
  0.1666652113199234,
  0.04166826233267784,
  0.008368673734366894,
  0.0013821028405800462,
] as const;

/** (log(1 + f) - f) / f^2 for |f| <= 1/3. Error: 2^-27.7. */
export const LOG = [
  -0.5,
  0.3333321511745453,
  -0.2499980628490448,
  0.2001042664051056,
  -0.16680195927619934,
  0.14005734026432037,
  -0.12187479436397552,
  0.13984595239162445,
  -0.1288004368543625,
] as const;
