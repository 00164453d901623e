import { type Constants, erfinv, F32, polynomial, real } from "../spec.ts";

export const output = "wgsl/random/coefficients.ts";

const pi = () => real("3.14159265358979323846264338327950288419716939937510582097494459");

export function constants(): Constants {
  return {
    RADIUS_SQUARED: polynomial("-2 log(1 + f) / f for 1 + f from sqrt(1/2) to sqrt(2).", {
      f: (f) => f.log1p().mul(-2).div(f),
      interval: [Math.SQRT1_2 - 1 - 1e-6, Math.SQRT2 - 1 + 1e-6],
      degree: 7,
      format: F32,
    }),
    SINE: polynomial("sin(pi t) / t in terms of t^2, for |t| <= 1/2.", {
      f: (square) => square.sqrt().mul(pi()).sin().div(square.sqrt()),
      interval: [0, 0.25],
      degree: 4,
      format: F32,
    }),
    COSINE: polynomial("cos(pi t) in terms of t^2, for |t| <= 1/2.", {
      f: (square) => square.sqrt().mul(pi()).cos(),
      weight: () => 1,
      interval: [0, 0.25],
      degree: 4,
      format: F32,
    }),
    QUANTILE: polynomial(
      "sqrt(2) erfinv(y) / y in terms of s = sqrt(9 - log2(1 - y^2)) - 4.5, for 1 - y >= 2^-32.",
      {
        f: (s) => {
          const y = real(1).sub(real(9).sub(s.add(4.5).pow(2)).exp2()).sqrt();
          return erfinv(y).mul(real(2).sqrt()).div(y);
        },
        interval: [-1.5, Math.sqrt(40.001) - 4.5],
        degree: 12,
        format: F32,
      },
    ),
  };
}
