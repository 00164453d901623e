import { type Constants, erfinv, F32, F64, type Format, polynomial, Real, real } from "../spec.ts";

export const output = "wgsl/random/coefficients.ts";

/** Fits of the sine and cosine of up to a quarter turn. */
const sine = (format: Format, degree: number) =>
  polynomial("sin(pi t) / t in terms of t^2, for |t| <= 1/2.", {
    f: (square) => square.sqrt().mul(Real.pi()).sin().div(square.sqrt()),
    interval: [0, 0.25],
    degree,
    format,
  });

const cosine = (format: Format, degree: number) =>
  polynomial("cos(pi t) in terms of t^2, for |t| <= 1/2.", {
    f: (square) => square.sqrt().mul(Real.pi()).cos(),
    weight: () => 1,
    interval: [0, 0.25],
    degree,
    format,
  });

/** The quantile of (1 + y) / 2 over y, from 1 - y^2. */
function quantileRatio(complement: Real): Real {
  const y = real(1).sub(complement).sqrt();
  return erfinv(y).mul(real(2).sqrt()).div(y);
}

export function constants(): Constants {
  return {
    RADIUS_SQUARED: polynomial("-2 log(1 + f) / f for 1 + f from sqrt(1/2) to sqrt(2).", {
      f: (f) => f.log1p().mul(-2).div(f),
      interval: [Math.SQRT1_2 - 1 - 1e-6, Math.SQRT2 - 1 + 1e-6],
      degree: 7,
      format: F32,
    }),
    SINE: sine(F32, 4),
    COSINE: cosine(F32, 4),
    QUANTILE: polynomial(
      "sqrt(2) erfinv(y) / y in terms of sqrt(9 - log2(1 - y^2)) - 4.5, for 1 - y >= 2^-32.",
      {
        f: (s) => quantileRatio(real(9).sub(s.add(4.5).pow(2)).exp2()),
        interval: [-1.5, Math.sqrt(40.001) - 4.5],
        degree: 12,
        format: F32,
      },
    ),
    RADIUS_SQUARED_F64: polynomial("-4 atanh(s) / s in terms of s^2, for |s| <= 3 - sqrt(8).", {
      f: (square) => square.sqrt().atanh().mul(-4).div(square.sqrt()),
      interval: [0, 0.02944],
      degree: 6,
      format: F64,
    }),
    SINE_F64: sine(F64, 8),
    COSINE_F64: cosine(F64, 8),
    QUANTILE_F64: polynomial(
      "sqrt(2) erfinv(y) / y in terms of -2 log(1 - y^2) - 6.25, for 1 - y >= 2^-10.",
      {
        f: (w) => quantileRatio(w.add(6.25).div(-2).exp()),
        interval: [-6.25, 6.25],
        degree: 21,
        format: F64,
      },
    ),
  };
}
