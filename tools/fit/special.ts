// The fits that the gamma function and its kin need in both widths.

import {
  constant,
  type Constants,
  erfcx,
  type Format,
  polynomial,
  Real,
  real,
  sumOf,
} from "./spec.ts";

type Degrees = Record<"middle" | "stirling" | "digamma" | "erfcx", number>;

export function special(format: Format, degrees: Degrees): Constants {
  const pair = sumOf(format, format);
  const logRootTwoPi = Real.pi().scale(1).log().scale(-1);
  const erfcxArgument = (t: Real) => t.add(1).mul(4).div(real(1).sub(t));
  const flattened = (t: Real) => erfcx(erfcxArgument(t)).mul(erfcxArgument(t).scale(1).add(1));
  return {
    LOG_PI: constant("log pi.", Real.pi().log(), pair),
    HALF_ROOT_PI: constant("sqrt(pi) / 2.", Real.pi().sqrt().scale(-1), pair),
    STIRLING_OFFSET: constant("log sqrt(2 pi) - 1/2.", logRootTwoPi.sub(0.5), pair),
    STIRLING: polynomial(
      "x (lgamma x - (x - 1/2) log x + x - log sqrt(2 pi)) in 1 / x^2, for x >= 3.",
      {
        f: (w) => {
          const x = w.rsqrt();
          return x.lgamma().sub(x.sub(0.5).mul(x.log())).add(x).sub(logRootTwoPi).mul(x);
        },
        weight: (w) => w.sqrt(),
        interval: [0, 1 / 9],
        degree: degrees.stirling,
        format,
      },
    ),
    LGAMMA_MIDDLE: polynomial("lgamma(2 + v) / (v (1 + v)) for |v| <= 1.", {
      f: (v) => v.add(2).lgamma().div(v.mul(v.add(1))),
      interval: [-1, 1],
      degree: degrees.middle,
      format: (power) => power === 0 ? pair : format,
    }),
    DIGAMMA: polynomial("x^2 (digamma x - log x + 1 / 2x) in 1 / x^2, for x >= 4.", {
      f: (w) => {
        const x = w.rsqrt();
        return x.unary("digamma").sub(x.log()).add(w.sqrt().scale(-1)).div(w);
      },
      weight: (w) => w,
      interval: [0, 1 / 16],
      degree: degrees.digamma,
      format,
    }),
    ERFCX: polynomial("((1 + 2x) erfcx(x) - 1) / v in v - 1, where v = 2x / (x + 4).", {
      f: (t) => flattened(t).sub(1).div(t.add(1)),
      weight: (t) => t.add(1).div(flattened(t)),
      interval: [-1, 1],
      degree: degrees.erfcx,
      format,
    }),
  };
}
