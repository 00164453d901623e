// Error bars are honest: over many seeds, 95% intervals hold the truth about 95% of the time.

import assert from "node:assert/strict";
import { normalCdf } from "../../examples/support/closed_forms.ts";
import { monteCarlo } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";

const SEEDS = 400;

// A call on S = spot exp(0.2 z - 0.02), at the money, where Black and Scholes' d is 0.1. The second
// normal adds nothing to the mean, and keeps a sampler's error from being that of one dimension.
const MODEL = {
  params: { spot: "f32" },
  outputs: { call: "f32", stock: "f32", z: "f32" },
  body: `
    let pair = curand_normal2(&state);
    z = 0.6 * pair.x + 0.8 * pair.y;
    stock = spot * expf(0.2 * z - 0.02);
    call = max(stock - 100.0, 0.0);`,
};

function priceAt(spot) {
  const d = Math.log(spot / 100) / 0.2 + 0.1;
  return spot * normalCdf(d) - 100 * normalCdf(d - 0.2);
}

const H = 4;
const TRUTHS = [
  ["the mean", ({ outputs }) => outputs.call, priceAt(100)],
  ["the controlled mean", ({ controlled }) => controlled.call, priceAt(100)],
  [
    "delta",
    ({ sensitivities }) => sensitivities.call.spot.first,
    (priceAt(100 + H) - priceAt(100 - H)) / (2 * H),
  ],
  [
    "gamma",
    ({ sensitivities }) => sensitivities.call.spot.second,
    (priceAt(100 + H) - 2 * priceAt(100) + priceAt(100 - H)) / H ** 2,
  ],
];

/** The count is binomial, with mean 380 and standard deviation 4.4. */
function assertCovers(estimates, isCovered, what) {
  const count = estimates.filter(isCovered).length;
  assert.ok(count >= 364 && count <= 394, `${what}: ${count} of ${SEEDS}`);
}

// Student's t has 2.04 where 32 replicates leave 31 or 30 degrees of freedom.
for (
  const [sampler, width] of [[undefined, 1.96], ["antithetic", 1.96], [{
    sobol: { dimensions: 2, replicates: 32 },
  }, 2.04]]
) {
  testOnGpu(
    `intervals cover the truth with the sampler ${JSON.stringify(sampler)}`,
    async (gpu) => {
      using model = await monteCarlo(gpu, MODEL);
      const options = {
        paths: 4096,
        sampler,
        controls: { stock: 100 },
        bump: { spot: H },
        quantiles: sampler ? {} : { z: [0.5, 0.99] },
      };
      const estimates = [];
      for (let first = 0; first < SEEDS; first += 40) {
        estimates.push(
          ...await Promise.all(
            Array.from(
              { length: 40 },
              (_, k) => model.run({ spot: 100 }, { ...options, seed: first + k }),
            ),
          ),
        );
      }
      for (const [what, pick, truth] of TRUTHS) {
        assertCovers(
          estimates.map(pick),
          ({ mean, standardError }) => Math.abs(mean - truth) <= width * standardError,
          what,
        );
      }
      if (sampler) return;
      [0, 2.3263478740408408].forEach((truth, at) =>
        assertCovers(
          estimates.map(({ quantiles }) => quantiles.z[at]),
          ({ low, high }) => low <= truth && truth <= high,
          "a quantile",
        )
      );
    },
  );
}
