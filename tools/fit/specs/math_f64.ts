import {
  constant,
  type Constants,
  erfcinv,
  erfcx,
  erfinv,
  F64,
  type Fit,
  fixed,
  floating,
  polynomial,
  Real,
  real,
  sumOf,
  withPrecision,
} from "../spec.ts";

export const output = "wgsl/math/f64/coefficients.ts";

const PAIR = sumOf(F64, F64);

/** A little more than ln 2 / 2, since the multiple of ln 2 may be chosen in f32. */
const EXP_REACH = 0.347;
/** The largest u^2, where u = 2f / (2 + f) and 1 + f is from sqrt(1/2) to sqrt(2). */
const LOG_REACH = 0.11776;
/** A little more than (pi / 4)^2. */
const TRIG_REACH = 0.61686;

function exponentials(): Constants {
  const interval = [-EXP_REACH, EXP_REACH] as const;
  return {
    LN2: constant("ln 2.", real(2).log(), PAIR),
    LN2_SHORT: constant(
      "ln 2. The first part's product with an integer below 2048 is exact.",
      real(2).log(),
      sumOf(floating(42), F64),
    ),
    EXP: polynomial("e^r for |r| <= ln 2 / 2.", {
      f: (r) => r.exp(),
      interval,
      degree: 11,
      given: [1, 1],
      format: F64,
    }),
    EXPM1: polynomial("(e^r - 1) / r for |r| <= ln 2 / 2.", {
      f: (r) => r.expm1().div(r),
      interval,
      degree: 11,
      given: [1, 0.5],
      format: F64,
    }),
  };
}

function logarithms(): Constants {
  const ratio = (z: Real) => z.sqrt().scale(-1).atanh().scale(1).div(z.sqrt());
  const fit = {
    f: (z: Real) => ratio(z).sub(1).div(z),
    weight: (z: Real) => z,
    interval: [0, LOG_REACH],
  } as const;
  return {
    LOG: polynomial("(2 atanh(u / 2) - u) / u^3 in z = u^2.", { ...fit, degree: 6, format: F64 }),
    LOG_PRECISE: polynomial("The same for pow. The first two coefficients are pairs.", {
      ...fit,
      degree: 8,
      format: (power) => power < 2 ? PAIR : F64,
    }),
  };
}

function trigonometry(): Constants {
  const interval = [0, TRIG_REACH] as const;
  const quarterTurn = Real.pi().scale(-1);
  return {
    PI: constant("pi.", Real.pi(), PAIR),
    HALF_PI: constant(
      "pi / 2. The second part's product with an integer below 2^20 is exact.",
      quarterTurn,
      sumOf(F64, floating(33), F64),
    ),
    TWO_OVER_PI: withPrecision(
      1400,
      () => constant("2 / pi, times 2^1184.", real(2).div(Real.pi()), fixed(1184)),
    ),
    SIN: polynomial("sin(r) / r in z = r^2, for |r| <= pi / 4.", {
      f: (z) => z.sqrt().sin().div(z.sqrt()),
      interval,
      degree: 6,
      given: [1],
      format: F64,
    }),
    COS: polynomial("cos(r) in z = r^2, for |r| <= pi / 4.", {
      f: (z) => z.sqrt().cos(),
      interval,
      degree: 7,
      given: [1, -0.5],
      format: F64,
    }),
  };
}

/** The middle of erfcinv, times `factor`. */
function centre(factor: Real): Fit {
  return {
    f: (t) => {
      const x = t.add(3.125).neg().expm1().neg().sqrt();
      return erfinv(x).div(x).mul(factor);
    },
    interval: [-3.125, 3.115],
    degree: 23,
    format: (power) => power === 0 ? PAIR : F64,
  };
}

function errorFunctions(): Constants {
  const farX = (t: Real) => t.mul(3).add(1).div(real(1).sub(t));
  const erfcV = (t: Real) => t.add(0.875);
  const erfcX = (t: Real) => erfcV(t).mul(4).div(real(2).sub(erfcV(t)));
  const flattened = (t: Real) => erfcx(erfcX(t)).mul(erfcX(t).scale(1).add(1));
  return {
    SQRT2: constant("sqrt(2).", real(2).sqrt(), PAIR),
    ERF_SLOPE: constant("2 / sqrt(pi).", Real.pi().rsqrt().scale(1), PAIR),
    ERF_NEAR: polynomial("erf(x) / x - 1 in z = x^2, for x <= 1.", {
      f: (z) => z.sqrt().erf().div(z.sqrt()).sub(1),
      weight: (_, excess) => real(1).div(excess.add(1)),
      interval: [0, 1],
      degree: 12,
      format: F64,
    }),
    ERF_FAR: polynomial("exp(x^2) erfc(x) in t = (x - 1) / (x + 3), for 1 <= x <= 6.", {
      f: (t) => erfcx(farX(t)),
      weight: (t) => farX(t).pow(2).neg().exp(),
      interval: [0, 5 / 9],
      degree: 11,
      format: F64,
    }),
    ERFC: polynomial(
      "((1 + 2x) exp(x^2) erfc(x) - 1) / v in v - 7/8, where v = 2x / (x + 4) and x <= 27.3.",
      {
        f: (t) => flattened(t).sub(1).div(erfcV(t)),
        weight: (t) => erfcV(t).div(flattened(t)),
        interval: [-0.875, 0.87],
        degree: 21,
        format: F64,
      },
    ),
    ERFCINV_CENTRE: polynomial(
      "erfcinv(p) / (1 - p) in w - 25/8, where w = -log(p (2 - p)) and p >= 2^-10.",
      centre(real(1)),
    ),
    NORMCDFINV_CENTRE: polynomial("The same times 2 sqrt(2).", centre(real(8).sqrt())),
    ERFCINV_TAIL: polynomial(
      "erfcinv(p) / sqrt(w) - 1 in w^(-1/4) - 13/32, where w = -log(p) and p <= 2^-10.",
      {
        f: (t) => {
          const w = t.add(13 / 32).pow(-4);
          return erfcinv(w.neg().exp()).div(w.sqrt()).sub(1);
        },
        weight: (_, excess) => real(1).div(excess.add(1)),
        interval: [-0.215, 0.2101],
        degree: 22,
        format: F64,
      },
    ),
  };
}

export function constants(): Constants {
  return { ...exponentials(), ...logarithms(), ...trigonometry(), ...errorFunctions() };
}
