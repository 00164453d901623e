// Prices a put that may be exercised on 50 dates, by Longstaff and Schwartz's least-squares method.
// The paths never leave the GPU: the host sees only each date's 4 x 4 regression. They are drawn
// backward, as a Brownian bridge, so only one date is in memory at a time.

import { createGenerator, type GpuArray, map, reduce, type ScalarType } from "../mod.ts";
import { runCommand } from "./support/command.ts";
import { formatEstimate } from "./support/figures.ts";

const put = { spot: 36, strike: 40, rate: 0.06, vol: 0.2 };
const DATES = 50;
/** The finite-difference value in Table 1 of their paper (2001). */
const PUBLISHED = 4.478;

/** What exercise at time `t` gains, as a share of the strike, where the Brownian motion is at `w`. */
const GAIN = "max(1 - spot / strike * exp((rate - 0.5 * vol * vol) * t + vol * w), 0)";

/** Solves a positive definite system, whose rows end in their right-hand sides, by elimination. */
function solve(rows: number[][]): number[] {
  rows.forEach((pivot, k) => {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[k] / pivot[k];
      pivot.forEach((value, column) => row[column] -= factor * value);
    }
  });
  return rows.map((row, k) => row.at(-1)! / row[k]);
}

/** The normal equations of `value` on a cubic in `gain`, over the paths that are in the money. */
function normalEquations(gain: GpuArray<ScalarType>, value: GpuArray<ScalarType>) {
  const basis = [map("select(0, 1, gain > 0)", { gain }, { type: "f32" })];
  while (basis.length < 4) basis.push(map("last * gain", { last: basis.at(-1)!, gain }));
  const rowOf = (a: GpuArray<ScalarType>) =>
    Promise.all([...basis, value].map(async (b) => Number(await reduce.dot(a, b))));
  return Promise.all(basis.map(rowOf));
}

await runCommand({
  about: "Prices a one-year American put by least-squares Monte Carlo.",
  pathPowers: [17, 24],
}, async (gpu, { paths, seed }) => {
  using rng = createGenerator(gpu, "philox", { seed });
  using w = rng.normal(paths);
  using gain = map(GAIN, { ...put, w, t: 1 });
  // What each path will gain under the rule found so far, in today's money.
  using value = map("gain * discount", { gain, discount: Math.exp(-put.rate) });

  for (let date = DATES - 1; date > 0; date--) {
    const [t, shrink] = [date / DATES, date / (date + 1)];
    const equations = await gpu.scope(() => {
      const noise = rng.normal(paths, { stddev: Math.sqrt(shrink / DATES) });
      map("shrink * w + noise", { shrink, w, noise }, { out: w });
      return normalEquations(map(GAIN, { ...put, w, t }, { out: gain }), value);
    });
    const [a, b, c, d] = solve(equations);
    map(
      `let now = gain * discount;
      let if_held = a + gain * (b + gain * (c + gain * d));
      select(value, now, gain > 0 && now > if_held)`,
      { gain, value, a, b, c, d, discount: Math.exp(-put.rate * t) },
      { out: value },
    );
  }

  const { mean, variance } = await reduce.moments(value);
  const price = {
    mean: put.strike * mean,
    standardError: put.strike * Math.sqrt(variance / paths),
  };
  console.log(`Price    ${formatEstimate(price)}  (finite differences: ${PUBLISHED})`);
});
