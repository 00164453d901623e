// The law of the number of defaults under a t copula of four degrees of freedom.

import { normalCdf } from "./closed_forms.ts";

/** The 1% point of Student's t with four degrees, whose quantile has a closed form. */
export const THRESHOLD: number =
  ((root) => -2 * Math.sqrt(Math.cos(Math.acos(root) / 3) / root - 1))(Math.sqrt(4 * 0.01 * 0.99));

/** The chance of each number of defaults, by the midpoint rule over the common shock and the market. */
export function defaultsOf(loans: number, rho: number): number[] {
  const law: number[] = Array(loans + 1).fill(0);
  const [shockStep, marketStep] = [0.005, 0.05];
  for (let shock = shockStep / 2; shock < 4; shock += shockStep) {
    for (let market = marketStep / 2 - 7; market < 7; market += marketStep) {
      const density = 8 * shock ** 3 * Math.exp(-2 * shock ** 2 - market ** 2 / 2) /
        Math.sqrt(2 * Math.PI);
      const point = (THRESHOLD * shock - Math.sqrt(rho) * market) / Math.sqrt(1 - rho);
      const chance = point < -7 ? 0 : normalCdf(point);
      let binomial = (1 - chance) ** loans * density * shockStep * marketStep;
      for (let k = 0; k <= loans; k++) {
        law[k] += binomial;
        binomial *= chance / (1 - chance) * (loans - k) / (k + 1);
      }
    }
  }
  return law;
}

/** The quantile at `p` of a count with this `law`, and the mean of its worst 1 - p. */
export function riskOf(law: readonly number[], p: number): { atRisk: number; shortfall: number } {
  let [count, left, sum] = [law.length - 1, 1 - p, 0];
  for (; law[count] < left; count--) {
    left -= law[count];
    sum += count * law[count];
  }
  return { atRisk: count, shortfall: (sum + count * left) / (1 - p) };
}
