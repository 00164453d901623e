import { elementary } from "../elementary.ts";
import { constant, type Constants, F32, floating, polynomial, Real, real, sumOf } from "../spec.ts";

export const output = "wgsl/math/f32/elementary_coefficients.ts";

/** A little more than pi / 4, since the multiple is chosen in f32. */
const TAN_REACH = 0.8;

export function constants(): Constants {
  const third = F32.round(real(1).div(3));
  return {
    ...elementary(F32, { asin: 5, atan: 5, sinh: 2, cosh: 2, exp2: 6 }),
    TAN: polynomial("(tan r - r) / r^3 less the f32 nearest 1/3, in z = r^2, for |r| <= pi / 4.", {
      f: (z) => z.sqrt().unary("tan").div(z.sqrt()).sub(1).div(z).sub(third),
      weight: (z) => z,
      interval: [0, TAN_REACH ** 2],
      degree: 6,
      format: F32,
    }),
    PI: constant("pi.", Real.pi(), sumOf(F32, F32)),
    QUARTER_PI: constant(
      "pi / 4. The first part's product with an integer up to 4 is exact.",
      Real.pi().scale(-2),
      sumOf(floating(22), F32),
    ),
  };
}
