import {
  type Constant,
  constant,
  type Constants,
  F32,
  fixed,
  floating,
  polynomial,
  Real,
  real,
  sumOf,
  withPrecision,
} from "../spec.ts";

export const output = "wgsl/math/f32/coefficients.ts";

// Each reach is a little more than the exact one, since the multiple is chosen in f32.
const EXP_REACH = 0.3467;
const SINE_REACH = 0.8;
/** (sqrt 2 - 1) / (sqrt 2 + 1). */
const ATANH_REACH = 0.1716;

function exponentials(): Constants {
  return {
    LN2_SHORT: constant(
      "ln 2. The first part's product with an integer below 512 is exact.",
      real(2).log(),
      sumOf(floating(15), F32),
    ),
    LN2_PAIR: constant("ln 2.", real(2).log(), sumOf(F32, F32)),
    EXP: polynomial("e^r for |r| <= ln 2 / 2.", {
      f: (r) => r.exp(),
      interval: [-EXP_REACH, EXP_REACH],
      degree: 6,
      given: [1, 1],
      format: F32,
    }),
    EXPM1: polynomial("(e^r - 1 - r) / r^2 for |r| <= ln 2 / 2.", {
      f: (r) => r.expm1().sub(r).div(r.mul(r)),
      weight: (r) => r.mul(r).div(r.expm1()),
      interval: [-EXP_REACH, EXP_REACH],
      degree: 5,
      given: [0.5],
      format: F32,
    }),
  };
}

function logCubic(range: string, interval: [number, number]): Constant {
  return polynomial(`(log(1 + f) - f + f^2 / 2) / f^3 for f from ${range}.`, {
    f: (f) => f.log1p().sub(f).add(f.mul(f).scale(-1)).div(f.pow(3)),
    weight: (f) => f.pow(3).div(f.log1p()),
    interval,
    degree: 8,
    format: F32,
  });
}

function logarithms(): Constants {
  const twoThirds = real(2).div(3);
  return {
    LOG_QUICK: polynomial("log(1 + f) / f for |f| <= 1/3, with the absolute error of the log.", {
      f: (f) => f.log1p().div(f),
      weight: (f) => f,
      interval: [-1 / 3, 1 / 3],
      degree: 7,
      format: F32,
    }),
    LOG: logCubic("-1/3 to 1/3", [-1 / 3, 1 / 3]),
    LOG1P: logCubic("-1/4 to 1/2", [-0.25, 0.5]),
    ATANH: polynomial("(2 atanh(s) - 2 s) / s^3 less the f32 nearest 2/3, in z = s^2.", {
      f: (z) => z.sqrt().atanh().div(z.sqrt()).sub(1).scale(1).div(z).sub(F32.round(twoThirds)),
      weight: (z) => z.scale(-1),
      interval: [0, ATANH_REACH ** 2],
      degree: 3,
      format: F32,
    }),
  };
}

function sines(): Constants {
  const halfPi = Real.pi().scale(-1);
  return {
    HALF_PI_PARTS: constant("pi / 2.", halfPi, sumOf(F32, F32, F32)),
    HALF_PI_FIXED: constant("pi / 2, times 2^31.", halfPi, fixed(31)),
    TWO_OVER_PI_FIXED: withPrecision(
      320,
      () => constant("2 / pi, times 2^224.", real(2).div(Real.pi()), fixed(224)),
    ),
    SIN: polynomial("(sin r - r) / r^3 in z = r^2, for |r| <= pi / 4.", {
      f: (z) => z.sqrt().sin().div(z.sqrt()).sub(1).div(z),
      weight: (z) => z.mul(z.sqrt()).div(z.sqrt().sin()),
      interval: [0, SINE_REACH ** 2],
      degree: 2,
      format: F32,
    }),
    COS: polynomial("(cos r - 1 + r^2 / 2) / r^4 in z = r^2, for |r| <= pi / 4.", {
      f: (z) => z.sqrt().cos().sub(1).add(z.scale(-1)).div(z.mul(z)),
      weight: (z) => z.mul(z).div(z.sqrt().cos()),
      interval: [0, SINE_REACH ** 2],
      degree: 2,
      format: F32,
    }),
  };
}

export function constants(): Constants {
  return { ...exponentials(), ...logarithms(), ...sines() };
}
