// Prices calls on a basket of three correlated assets, with their Greeks, in doubles and by Sobol
// points. The call on the geometric mean has a closed form, which checks the run and controls the other.

import { monteCarlo } from "../mod.ts";
import { geometricBasket } from "./support/closed_forms.ts";
import { runCommand } from "./support/command.ts";
import { formatComparison, formatEstimate } from "./support/figures.ts";

const terms = { a: 100, b: 95, c: 105, strike: 100, rate: 0.05 };
const volatilities = [0.2, 0.3, 0.25];
/** Cholesky's factor of the correlations, by rows: 0.6 of a with b, and 0.36 and 0.6 of c with them. */
const factor = [[1, 0, 0], [0.6, 0.8, 0], [0.36, 0.48, 0.8]];
const STEP = 1;

await runCommand({
  about:
    "Prices one-year calls on the geometric and arithmetic means of three assets, with Greeks.",
  pathPowers: [16, 26],
}, async (gpu, { paths, seed }) => {
  using basket = await monteCarlo(gpu, {
    params: {
      ...{ a: "f64", b: "f64", c: "f64", strike: "f64", rate: "f64" },
      ...{ volatilities: ["f64", 3], factor: ["double3", 3] },
    },
    outputs: { geometric: "f64", arithmetic: "f64" },
    body: `
      let z = double3(curand_normal2_double(&state), curand_normal_double(&state));
      let spots = double3(a, b, c);
      var product: double = 1.0;
      var sum: double = 0.0;
      for (var k = 0; k < 3; k++) {
        let v = volatilities[k];
        let end = spots[k] * exp(rate - 0.5 * v * v + v * dot(factor[k], z));
        product *= end;
        sum += end;
      }
      geometric = exp(-rate) * max(cbrt(product) - strike, 0.0);
      arithmetic = exp(-rate) * max(sum / 3.0 - strike, 0.0);`,
  });
  const exact = (moved = {}): number => {
    const { a, b, c, strike, rate } = { ...terms, ...moved };
    return geometricBasket({ spot: Math.cbrt(a * b * c), strike, rate }, volatilities, factor);
  };
  const { outputs, controlled, sensitivities } = await basket.run({
    ...terms,
    volatilities,
    factor,
  }, {
    paths: 32 * Math.ceil(paths / 32),
    seed,
    sampler: { sobol: { dimensions: 3, replicates: 32 } },
    controls: { geometric: exact() },
    bump: { a: STEP, b: STEP, c: STEP },
  });

  console.log(`Geometric   ${formatComparison(outputs.geometric, "closed form", exact())}`);
  for (const asset of ["a", "b", "c"] as const) {
    const [up, down] = [STEP, -STEP].map((by) => exact({ [asset]: terms[asset] + by }));
    const { first, second } = sensitivities.geometric[asset];
    console.log(
      `  delta ${asset}   ${formatComparison(first, "closed form", (up - down) / (2 * STEP))}`,
    );
    console.log(
      `  gamma ${asset}   ${
        formatComparison(second, "closed form", (up - 2 * exact() + down) / STEP ** 2)
      }`,
    );
  }
  console.log(`Arithmetic  ${formatEstimate(controlled.arithmetic)}`);
  for (const [asset, { first, second }] of Object.entries(sensitivities.arithmetic)) {
    console.log(
      `  in ${asset}      delta ${formatEstimate(first)}, gamma ${formatEstimate(second)}`,
    );
  }
});
