// Prices two Asian calls on the same paths. The geometric one has a closed form, which makes it
// a control variate for the arithmetic one, which has none.

import { monteCarlo } from "../mod.ts";
import { geometricAsian } from "./support/closed_forms.ts";
import { progressBar, runCommand } from "./support/command.ts";
import { formatComparison, formatEstimate } from "./support/figures.ts";

const [spot, strike, rate, volatility, steps] = [100, 100, 0.05, 0.2, 64];

await runCommand({
  about: "Prices calls on the geometric and arithmetic means of 64 prices over one year.",
  pathPowers: [18, 28],
}, async (gpu, { paths, seed }) => {
  using asian = await monteCarlo(gpu, {
    params: {
      spot: "f32",
      strike: "f32",
      drift: "f32",
      shock: "f32",
      discount: "f32",
      steps: "u32",
    },
    outputs: { geometric: "f32", arithmetic: "f32" },
    body: `
      var log_growth = 0.0;
      var logs = 0.0;
      var growths = 0.0;
      for (var k = 0u; k < steps; k++) {
        log_growth += drift + shock * curand_normal(&state);
        logs += log_growth;
        growths += expf(log_growth);
      }
      geometric = discount * max(spot * expf(logs / f32(steps)) - strike, 0.0);
      arithmetic = discount * max(spot * growths / f32(steps) - strike, 0.0);`,
  });
  const drift = (rate - volatility ** 2 / 2) / steps;
  const shock = volatility / Math.sqrt(steps);
  const exact = geometricAsian({ spot, strike, rate }, volatility, steps);
  const { outputs: { geometric, arithmetic }, controlled } = await asian.run(
    { spot, strike, drift, shock, steps, discount: Math.exp(-rate) },
    { paths, seed, controls: { geometric: exact }, onProgress: progressBar(paths) },
  );

  console.log(`Geometric   ${formatComparison(geometric, "closed form", exact)}`);
  console.log(`Arithmetic  ${formatEstimate(arithmetic)}`);
  console.log(`Controlled  ${formatEstimate(controlled.arithmetic)}`);
});
