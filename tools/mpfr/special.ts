// Functions that MPFR 4.0 lacks, built on those that it has.

import { currentPrecision, Real, real, withPrecision } from "./real.ts";

/** Within 0.3% of erfcinv(p), for p <= 1: Winitzki's closed form, with log(p (2 - p)) given. */
function roughErfcinv(logProduct: number): number {
  const a = 0.147;
  const middle = 2 / (Math.PI * a) + logProduct / 2;
  return Math.sqrt(Math.sqrt(middle ** 2 - logProduct / a) - middle);
}

/** Halley's iteration for erf(y) = c or erfc(y) = c, given erf's excess at y. */
function refine(start: Real, excess: (y: Real) => Real): Real {
  const bits = currentPrecision();
  return withPrecision(bits + 16, () => {
    const halfRootPi = Real.pi().sqrt().scale(-1);
    for (let y = start, steps = 0; steps < 40; steps++) {
      const newton = excess(y).mul(halfRootPi).mul(y.mul(y).exp());
      const step = newton.div(newton.mul(y).add(1));
      y = y.sub(step);
      // The error is now about y^2 step^3.
      if (3 * (y.exponent() - step.exponent()) > bits + 4 * Math.max(2, y.exponent() + 1)) return y;
    }
    throw new Error(`The inverse error function did not converge near ${start.toNumber()}`);
  });
}

export function erfinv(x: Real): Real {
  if (x.sign() === 0) return x;
  if (Math.abs(x.toNumber()) > 0.5) return erfcinv(real(1).sub(x.abs())).mul(x.sign());
  return refine(x.mul(0.9), (y) => y.erf().sub(x));
}

export function erfcinv(p: Real): Real {
  const mirrored = real(2).sub(p);
  if (Number.isNaN(p.toNumber()) || p.sign() < 0 || mirrored.sign() < 0) return real(NaN);
  if (p.sign() === 0) return real(Infinity);
  if (p.toNumber() > 1.5) return erfcinv(mirrored).neg();
  if (p.toNumber() >= 0.5) return erfinv(real(1).sub(p));
  let start = roughErfcinv(p.mul(mirrored).log().toNumber());
  if (start > 3) {
    // In the tail erfc is too steep for that guess: solve its asymptotic form instead.
    const logP = p.log().toNumber();
    for (let pass = 0; pass < 4; pass++) {
      const factor = (1 - 1 / (2 * start ** 2 + 3)) / (start * Math.sqrt(Math.PI));
      start = Math.sqrt(Math.log(factor) - logP);
    }
  }
  return refine(real(start), (y) => p.sub(y.erfc()));
}

/** exp(x^2) erfc(x). */
export function erfcx(x: Real): Real {
  if (x.toNumber() < -1000) return real(Infinity);
  if (!(x.toNumber() > 1000)) {
    return withPrecision(currentPrecision() + 32, () => x.mul(x).exp().mul(x.erfc()));
  }
  // erfc would soon underflow even MPFR. Here the asymptotic series gains 14 bits a term or more.
  const ratio = x.pow(-2).scale(-1);
  let sum = real(1);
  for (let n = Math.ceil(currentPrecision() / 14); n > 0; n--) {
    sum = real(1).sub(sum.mul(ratio).mul(2 * n - 1));
  }
  return sum.div(x.mul(Real.pi().sqrt()));
}

export function normcdf(x: Real): Real {
  // erfc magnifies its argument's error by up to 2 x^2.
  const scaled = withPrecision(currentPrecision() + 16, () => x.div(real(2).sqrt().neg()));
  return scaled.erfc().scale(-1);
}

export function normcdfinv(p: Real): Real {
  return real(0).sub(erfcinv(p.scale(1)).mul(real(2).sqrt()));
}

/** sin(pi x) for x from -1/2 to 3/2, exactly 0 at the integers. */
function sineOfHalfTurns(x: Real): Real {
  return (x.toNumber() > 0.5 ? real(1).sub(x) : x).mul(Real.pi()).sin();
}

/** As in IEEE 754, a zero has the sign of x. */
export function sinpi(x: Real): Real {
  if (x.sign() === 0) return x;
  const turn = x.abs().fmod(2);
  return sineOfHalfTurns(turn.toNumber() > 1.5 ? turn.sub(2) : turn).mul(x.sign());
}

export function cospi(x: Real): Real {
  return sineOfHalfTurns(real(0.5).sub(x.binary("remainder", 2).abs()));
}
