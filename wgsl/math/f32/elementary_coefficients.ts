// Written by `deno task fit elementary_f32` from tools/fit/specs/elementary_f32.ts.
// Polynomials are listed from the lowest power up.

/** (asin r - r) / r^3 in z = r^2, for |r| <= 1/2. Error: 2^-31.7. */
export const ASIN = [
  0.16666659712791443,
  0.07500521093606949,
  0.04451363533735275,
  0.03183605149388313,
  0.014329236932098866,
  0.037672992795705795,
] as const;

/** (atan r - r) / r^3 in z = r^2, for |r| <= 1/2. Error: 2^-31.8. */
export const ATAN = [
  -0.333333283662796,
  0.19999556243419647,
  -0.14273150265216827,
  0.1094883605837822,
  -0.08010810613632202,
  0.03906729817390442,
] as const;

/** (sinh r - r) / r^3 in z = r^2, for |r| <= ln 2 / 2. Error: 2^-34.3. */
export const SINH = [0.1666666716337204, 0.00833317544311285, 0.00019974034512415528] as const;

/** (cosh r - 1) / r^2 in z = r^2, for |r| <= ln 2 / 2. Error: 2^-33.2. */
export const COSH = [0.5, 0.041666459292173386, 0.0013935449533164501] as const;

/** 2^r for |r| <= 1/2. Error: 2^-28.3. */
export const EXP2 = [
  1,
  0.6931471824645996,
  0.24022647738456726,
  0.05550359934568405,
  0.009618505835533142,
  0.0013390813255682588,
  0.00015326491848099977,
] as const;

/** ln 10. */
export const LN10 = [2.3025851249694824, -3.1975435632602967e-8] as const;

/** 1 / ln 2. */
export const LOG2_E = [1.4426950216293335, 1.925963033500011e-8] as const;

/** 1 / ln 10. */
export const LOG10_E = [0.4342944920063019, -1.0103049952192578e-8] as const;

/** (tan r - r) / r^3 less the f32 nearest 1/3, in z = r^2, for |r| <= pi / 4. Error: 2^-28.9. */
export const TAN = [
  2.3673020166370407e-7,
  0.13332384824752808,
  0.054091017693281174,
  0.021123481914401054,
  0.011243129149079323,
  -0.00042239457252435386,
  0.004626869224011898,
] as const;

/** pi. */
export const PI = [3.1415927410125732, -8.742277657347586e-8] as const;

/** pi / 4. The first part's product with an integer up to 4 is exact. */
export const QUARTER_PI = [0.7853982448577881, -8.146034247147327e-8] as const;
