// The gamma and beta distributions in MPFR, for finite parameters and points inside the support.
// They are sums of power series, which share no method with the library's continued fractions.

import { currentPrecision, type Real, real, withPrecision } from "./real.ts";

/** A distribution at one point. Slopes are by log x, or by the logarithm of the odds. */
interface Place {
  readonly logDensity: Real;
  /** The slope of `logDensity`. It is negative past the mode. */
  readonly bend: Real;
  /** Whether `series` is for the upper tail. */
  readonly sumsUpper: boolean;
  /** That tail over the density is `first` (1 + r(0) + r(0) r(1) + ...), where r is `ratio`. */
  readonly series: { readonly first: Real; ratio(k: number): Real };
}

/** Below e to this, a tail is far from any double, and its leading term will do. */
const NEGLIGIBLE = -900;
/** Covers what the logarithm of the density loses to cancellation. */
const GUARD_BITS = 64;

function gammaAt(a: Real, x: Real): Place {
  return {
    logDensity: a.mul(x.log()).sub(x).sub(a.lgamma()),
    bend: a.sub(x),
    sumsUpper: false,
    series: { first: a.pow(-1), ratio: (k) => x.div(a.add(k + 1)) },
  };
}

function betaAt(a: Real, b: Real, odds: Real): Place {
  const [n, y] = [a.add(b), odds.add(1).pow(-1)];
  const sumsUpper = odds.toNumber() > 1;
  const [shape, share] = sumsUpper ? [b, y] : [a, odds.mul(y)];
  const logBeta = a.lgamma().add(b.lgamma()).sub(n.lgamma());
  return {
    logDensity: a.mul(odds.log()).sub(n.mul(odds.log1p())).sub(logBeta),
    bend: a.sub(b.mul(odds)).mul(y),
    sumsUpper,
    series: { first: shape.pow(-1), ratio: (k) => share.mul(n.add(k)).div(shape.add(k + 1)) },
  };
}

/** The logarithm of one tail. `at` is called again if the sum needs more bits. */
function logTail(at: () => Place, isUpper: boolean): Real {
  const bits = currentPrecision() + GUARD_BITS;
  const { logDensity, bend, sumsUpper } = withPrecision(bits, at);
  const size = logDensity.toNumber();
  if (size < NEGLIGIBLE) {
    return bend.sign() < 0 === isUpper ? logDensity.sub(bend.abs().log()) : real(0);
  }
  const lost = sumsUpper === isUpper ? 0 : Math.ceil(Math.max(-size * Math.LOG2E, 0));
  return withPrecision(bits + lost, () => {
    const { logDensity, series: { first, ratio } } = at();
    let sum = first;
    for (let k = 0, term = first; term.exponent() > sum.exponent() - bits - lost; k++) {
      term = term.mul(ratio(k));
      sum = sum.add(term);
    }
    const tail = sum.mul(logDensity.exp());
    return sumsUpper === isUpper ? tail.log() : tail.neg().log1p();
  });
}

/** The point whose lower tail is `below` and upper one `above`, by Newton's method in logarithms. */
function quantile(at: (point: Real) => Place, start: Real, below: Real, above: Real): Real {
  const isUpper = above.sub(below).sign() < 0;
  const goal = (isUpper ? above : below).log();
  const bits = currentPrecision();
  return withPrecision(bits + 32, () => {
    for (let point = start, steps = 0; steps < 2000; steps++) {
      const tail = logTail(() => at(point), isUpper);
      const newton = goal.sub(tail).mul(tail.sub(at(point).logDensity).exp()).mul(isUpper ? -1 : 1);
      // The gamma's upper tail falls so fast that a long step would take as long to undo.
      const limit = 1 + Math.abs(point.log().toNumber());
      const step = Math.abs(newton.toNumber()) > limit ? real(limit * newton.sign()) : newton;
      point = point.mul(step.exp());
      if (2 * step.exponent() < -bits - 8) return point;
    }
    throw new Error(`The quantile at ${below.toNumber()} did not converge`);
  });
}

const complement = (p: Real): Real => withPrecision(1200, () => real(1).sub(p));

export const gammainc = (a: Real, x: Real): Real => logTail(() => gammaAt(a, x), false).exp();
export const gammaincc = (a: Real, x: Real): Real => logTail(() => gammaAt(a, x), true).exp();

export function gammaincinv(a: Real, p: Real): Real {
  return quantile((x) => gammaAt(a, x), a, p, complement(p));
}

export function betainc(a: Real, b: Real, x: Real): Real {
  return logTail(() => betaAt(a, b, x.div(complement(x))), false).exp();
}

export function betaincinv(a: Real, b: Real, p: Real): Real {
  const odds = quantile((odds) => betaAt(a, b, odds), a.div(b), p, complement(p));
  return odds.div(odds.add(1));
}

export function stdtr(df: Real, t: Real): Real {
  if (t.sign() === 0) return real(0.5);
  const beyond = logTail(() => betaAt(real(0.5), df.scale(-1), t.mul(t).div(df)), true).exp().scale(
    -1,
  );
  return t.sign() < 0 ? beyond : real(1).sub(beyond);
}

export function stdtrit(df: Real, p: Real): Real {
  const side = p.sub(0.5).sign();
  if (side === 0) return real(0);
  const outside = (side < 0 ? p : complement(p)).scale(1);
  const at = (odds: Real) => betaAt(real(0.5), df.scale(-1), odds);
  return quantile(at, df.pow(-1), complement(outside), outside).mul(df).sqrt().mul(side);
}
