// The known answers that the examples are held to, in JavaScript's doubles.

/** A call that expires in one year. */
export interface Call {
  readonly spot: number;
  readonly strike: number;
  readonly rate: number;
}

/** The normal distribution function, by the series x + x^3/3 + x^5/15 + ... times the density. */
export function normalCdf(x: number): number {
  let sum = 0;
  for (let term = x, n = 3; Math.abs(sum + term) > Math.abs(sum); term *= x * x / n, n += 2) {
    sum += term;
  }
  return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
}

/** The price of a call on spot e^Y, where Y is normal. */
function lognormalCall({ spot, strike, rate }: Call, mean: number, variance: number): number {
  const d = (Math.log(spot / strike) + mean) / Math.sqrt(variance);
  const forward = spot * Math.exp(mean + variance / 2);
  return Math.exp(-rate) * (forward * normalCdf(d + Math.sqrt(variance)) - strike * normalCdf(d));
}

export function blackScholes(call: Call, volatility: number): number {
  return lognormalCall(call, call.rate - volatility ** 2 / 2, volatility ** 2);
}

/** A call on the geometric mean of the prices at the ends of `steps` equal steps. */
export function geometricAsian(call: Call, volatility: number, steps: number): number {
  const meanTime = (steps + 1) / (2 * steps);
  const variance = volatility ** 2 * meanTime * (2 * steps + 1) / (3 * steps);
  return lognormalCall(call, (call.rate - volatility ** 2 / 2) * meanTime, variance);
}

/** A call on the geometric mean of assets, whose correlations have this Cholesky `factor`. */
export function geometricBasket(
  call: Call,
  volatilities: readonly number[],
  factor: readonly number[][],
): number {
  const meanOf = (term: (v: number, asset: number) => number): number =>
    volatilities.reduce((sum, v, asset) => sum + term(v, asset), 0) / volatilities.length;
  const variance = factor.reduce(
    (sum, _, k) => sum + meanOf((v, asset) => v * factor[asset][k]) ** 2,
    0,
  );
  return lognormalCall(call, call.rate - meanOf((v) => v * v / 2), variance);
}

/** Heston's variance: where it starts, how fast and to what it reverts, and its own noise. */
export interface HestonModel {
  readonly v0: number;
  readonly kappa: number;
  readonly theta: number;
  readonly xi: number;
  readonly rho: number;
}

type Complex = readonly [re: number, im: number];

const plus = ([a, b]: Complex, [c, d]: Complex, k = 1): Complex => [a + k * c, b + k * d];
const times = ([a, b]: Complex, [c, d]: Complex): Complex => [a * c - b * d, a * d + b * c];
const exp = ([a, b]: Complex): Complex => [Math.exp(a) * Math.cos(b), Math.exp(a) * Math.sin(b)];
const log = ([a, b]: Complex): Complex => [Math.log(Math.hypot(a, b)), Math.atan2(b, a)];
const power = (z: Complex, p: number): Complex => exp(times(log(z), [p, 0]));
const over = (z: Complex, w: Complex): Complex => times(z, power(w, -1));

/** The logarithm of E[(price / forward)^s] after one year, on the branch that never jumps. */
function hestonCumulant({ v0, kappa, theta, xi, rho }: HestonModel, s: Complex): Complex {
  const one: Complex = [1, 0];
  const b = plus([kappa, 0], s, -rho * xi);
  const d = power(plus(times(b, b), times(s, plus(one, s, -1)), xi ** 2), 0.5);
  const root = plus(b, d, -1);
  const g = over(root, plus(b, d));
  const decay = exp(times(d, [-1, 0]));
  const denominator = plus(one, times(g, decay), -1);
  const level = plus(root, log(over(denominator, plus(one, g, -1))), -2);
  const slope = over(times(root, plus(one, decay, -1)), denominator);
  return plus(times(level, [kappa * theta / xi ** 2, 0]), slope, v0 / xi ** 2);
}

/** Heston's price and delta, by Fourier inversion with the midpoint rule. */
export function heston(
  { spot, strike, rate }: Call,
  model: HestonModel,
): { price: number; delta: number } {
  const STEP = 0.02;
  const moneyness = Math.log(spot / strike) + rate;
  const chanceInTheMoney = (tilt: number): number => {
    let integral = 0;
    for (let u = STEP / 2; u < 500; u += STEP) {
      integral += STEP * exp(plus(hestonCumulant(model, [tilt, u]), [0, u * moneyness]))[1] / u;
    }
    return 0.5 + integral / Math.PI;
  };
  const delta = chanceInTheMoney(1);
  return { price: spot * delta - strike * Math.exp(-rate) * chanceInTheMoney(0), delta };
}
