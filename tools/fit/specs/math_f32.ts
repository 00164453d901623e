import { constant, type Constants, F32, floating, polynomial, real, sumOf } from "../spec.ts";

export const output = "wgsl/math/f32/coefficients.ts";

/** A little more than ln 2 / 2, since the multiple of ln 2 is chosen in f32. */
const EXP_REACH = 0.3467;

export function constants(): Constants {
  return {
    LN2_PARTS: constant(
      "ln 2. The first part's product with an integer below 512 is exact.",
      real(2).log(),
      sumOf(floating(15), F32),
    ),
    EXP: polynomial("e^r for |r| <= ln 2 / 2.", {
      f: (r) => r.exp(),
      interval: [-EXP_REACH, EXP_REACH],
      degree: 6,
      given: [1, 1],
      format: F32,
    }),
    LOG: polynomial("(log(1 + f) - f) / f^2 for |f| <= 1/3.", {
      f: (f) => f.log1p().sub(f).div(f.mul(f)),
      weight: (f) => f.mul(f).div(f.log1p()),
      interval: [-1 / 3, 1 / 3],
      degree: 8,
      given: [-0.5],
      format: F32,
    }),
  };
}
