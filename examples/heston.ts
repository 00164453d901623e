// Prices a call under Heston's stochastic volatility, in doubles, with its delta from the same paths.
// The steps are Euler's, with a negative variance read as zero. They leave a small bias, which shows
// as a gap of several standard errors once the paths run into the hundreds of millions.

import { monteCarlo } from "../mod.ts";
import { heston } from "./support/closed_forms.ts";
import { progressBar, runCommand } from "./support/command.ts";
import { formatComparison } from "./support/figures.ts";

const call = { spot: 100, strike: 100, rate: 0.05 };
const model = { v0: 0.04, kappa: 2, theta: 0.04, xi: 0.3, rho: -0.7 };

await runCommand({
  about: "Prices a one-year call under Heston's model, with its pathwise delta.",
  pathPowers: [15, 24],
}, async (gpu, { paths, seed }) => {
  using simulation = await monteCarlo(gpu, {
    params: {
      ...{ spot: "f64", strike: "f64", rate: "f64", steps: "u32" },
      ...{ v0: "f64", kappa: "f64", theta: "f64", xi: "f64", rho: "f64" },
    },
    outputs: { price: "f64", delta: "f64" },
    body: `
      let dt = 1.0 / double(steps);
      let mixing = double2(rho, sqrt(1.0 - rho * rho));
      var log_growth: double = 0.0;
      var variance = v0;
      for (var k = 0u; k < steps; k++) {
        let v = max(variance, 0.0);
        let noise = sqrt(v * dt) * curand_normal2_double(&state);
        log_growth += noise.x - 0.5 * v * dt;
        variance += kappa * (theta - v) * dt + xi * dot(mixing, noise);
      }
      // The drift and the discount cancel, so this is the growth in today's money.
      let growth = exp(log_growth);
      price = max(spot * growth - strike * exp(-rate), 0.0);
      delta = select(0.0, growth, price > 0.0);`,
  });
  const { outputs } = await simulation.run(
    { ...call, ...model, steps: 256 },
    { paths, seed, onProgress: progressBar(paths) },
  );
  const exact = heston(call, model);
  console.log(`Price    ${formatComparison(outputs.price, "Heston's formula", exact.price)}`);
  console.log(`Delta    ${formatComparison(outputs.delta, "Heston's formula", exact.delta)}`);
});
