// Value at risk and expected shortfall of a hundred loans whose defaults follow a t copula, in doubles.
// Given the two common factors the defaults are binomial, so a quadrature gives the true answer.

import { monteCarlo } from "../mod.ts";
import { runCommand } from "./support/command.ts";
import { defaultsOf, riskOf, THRESHOLD } from "./support/defaults.ts";
import { formatComparison } from "./support/figures.ts";

const [loans, rho] = [100, 0.2];

await runCommand({
  about:
    "Counts defaults among 100 loans, each with a chance of 1%, under a t copula of 4 degrees.",
  pathPowers: [18, 28],
}, async (gpu, { paths, seed }) => {
  using portfolio = await monteCarlo(gpu, {
    params: { threshold: "f64", rho: "f64" },
    tables: { exposures: "f64" },
    outputs: { loss: "f64" },
    helpers: `
      fn chi_square_4(state: ptr<function, PathState>) -> double {
        let u = curand_uniform2_double(state);
        return -2.0 * log(u.x * u.y);
      }`,
    body: `
      let shock = sqrt(chi_square_4(&state) / 4.0);
      let market = curand_normal_double(&state);
      let chance = normcdf((threshold * shock - sqrt(rho) * market) / sqrt(1.0 - rho));
      for (var k = 0u; k < arrayLength(&exposures); k++) {
        if (curand_uniform_double(&state) <= chance) { loss += exposures[k]; }
      }`,
  });
  using exposures = gpu.alloc("f64", loans).fill(1);
  const { outputs, quantiles, warnings } = await portfolio.run(
    { threshold: THRESHOLD, rho, exposures },
    { paths, seed, quantiles: { loss: [0.99, 0.999] } },
  );

  const law = defaultsOf(loans, rho);
  console.log(`Mean       ${formatComparison(outputs.loss, "1% of the loans", loans / 100)}`);
  for (const { p, value, low, high, tailMean } of quantiles.loss) {
    const { atRisk, shortfall } = riskOf(law, p);
    const level = `${100 * p}%`.padEnd(7);
    console.log(
      `VaR ${level}${value.toFixed(1)}, from ${low.toFixed(1)} to ${
        high.toFixed(1)
      }  (quadrature: ${atRisk})`,
    );
    console.log(`ES ${level} ${tailMean.toFixed(2)}  (quadrature: ${shortfall.toFixed(2)})`);
  }
  for (const warning of warnings) console.log(`Warning: ${warning}`);
});
