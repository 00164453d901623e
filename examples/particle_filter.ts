// A bootstrap particle filter with systematic resampling. Every step of every run is in one batch, and
// the only wait is for the runs' mean log-likelihood. The model is linear and Gaussian, so the Kalman
// filter gives the exact answer.

import {
  createGenerator,
  type Gpu,
  type GpuArray,
  map,
  type RandomGenerator,
  reduce,
  scan,
  searchsorted,
  take,
} from "../mod.ts";
import { runCommand } from "./support/command.ts";
import { formatComparison } from "./support/figures.ts";

/** The state is `decay` times the last plus noise of size `shock`, and is seen with noise of `blur`. */
const model = { decay: 0.9, shock: 0.5, blur: 0.8 };
const observations = Array.from({ length: 40 }, (_, t) => 1.5 * Math.sin(t / 3) + Math.cos(t * t));
const RUNS = 10;

function kalmanLogLikelihood({ decay, shock, blur }: typeof model): number {
  let [mean, variance, sum] = [0, 0, 0];
  for (const y of observations) {
    [mean, variance] = [decay * mean, decay ** 2 * variance + shock ** 2];
    const spread = variance + blur ** 2;
    sum -= 0.5 * (Math.log(2 * Math.PI * spread) + (y - mean) ** 2 / spread);
    [mean, variance] = [mean + variance / spread * (y - mean), variance * blur ** 2 / spread];
  }
  return sum;
}

/** Moves the particles `x` on, weighs them by `y` and resamples them. It adds to `sum`. */
function step(rng: RandomGenerator, x: GpuArray<"f64">, y: number, sum: GpuArray<"f64">): void {
  const n = x.length;
  map("decay * x + shock * z", { ...model, x, z: rng.normal(n, { type: "f64" }) }, { out: x });
  const density = "let miss = (y - x) / blur; exp(-0.5 * miss * miss) / (blur * sqrt(2 * pi))";
  const cumulative = scan.inclusive(map(density, { ...model, x, y, pi: Math.PI }));
  const total = cumulative.subarray(-1);
  map("sum + log(total / n)", { sum, total, n }, { out: sum });

  // Evenly spaced marks from one random start. They lie in (0, total], so each finds a particle.
  const u = rng.uniform(1, { type: "f64" });
  const marks = map("(double(i) + u) / n * total", { x, u, n, total });
  take(x, searchsorted(cumulative, marks), x);
}

function filter(gpu: Gpu, rng: RandomGenerator, particles: number, sum: GpuArray<"f64">): void {
  using x = gpu.alloc("f64", particles);
  for (const y of observations) gpu.scope(() => step(rng, x, y, sum));
}

await runCommand({
  about: "Estimates a time series' log-likelihood with a particle filter. A path is a particle.",
  pathPowers: [12, 20],
}, async (gpu, { paths, seed }) => {
  using rng = createGenerator(gpu, "philox", { seed });
  using sums = gpu.alloc("f64", RUNS);
  gpu.batch(() => {
    for (let run = 0; run < RUNS; run++) filter(gpu, rng, paths, sums.subarray(run, run + 1));
  });
  const { mean, variance } = await reduce.moments(sums);
  const estimate = { mean, standardError: Math.sqrt(variance / RUNS) };
  console.log(
    `Log-lik  ${formatComparison(estimate, "Kalman filter", kalmanLogLikelihood(model))}`,
  );
});
