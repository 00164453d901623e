// Sobol points go through each quantile, which also measures the quantiles' errors.

import assert from "node:assert/strict";
import { createGenerator } from "../../mod.ts";
import { assertFits, CASES, countsIn, drained } from "../support/fits.ts";
import { testOnGpu } from "../support/gpus.ts";

/** -log(1 - u), where v is 1 - u. Whichever is the less is exact. */
const exponential = (u, v) => u < v ? -Math.log1p(-u) : -Math.log(v);

const QUANTILES = [
  ["exponential", { scale: 2 }, (u, v) => 2 * exponential(u, v), 0],
  ["weibull", { shape: 1.5 }, (u, v) => exponential(u, v) ** (1 / 1.5), 0],
  ["pareto", { shape: 3 }, (u, v) => Math.exp(exponential(u, v) / 3), 0],
  ["laplace", { loc: 1 }, (u, v) => 1 + (u < v ? Math.log(2 * u) : -Math.log(2 * v)), 1],
  ["cauchy", {}, (u, v) => Math.sign(u - v) / Math.tan(Math.PI * Math.min(u, v)), 1],
  ["logistic", {}, (u, v) => Math.log(u / v), 1],
  ["gumbel", {}, (u, v) => -Math.log(exponential(v, u)), 1],
];

/** Points with both ends of each scale among them: dimension d starts at 2^-d, or that far from 1. */
function spreadPoints(gpu) {
  const constants = new BigUint64Array(128).map((_, d) =>
    (1n << BigInt(d % 64)) - 1n ^ -BigInt(d >> 6)
  );
  const directions = new BigUint64Array(64 * 128).map((_, at) =>
    BigInt(at + 1) * 0x9e3779b97f4a7c15n
  );
  return createGenerator(gpu, "sobol64", { dimensions: 128, scramble: { directions, constants } });
}

testOnGpu("a Sobol point gives its quantile, to the ends of both tails", async (gpu) => {
  using rng = spreadPoints(gpu);
  const points = await drained(rng.bits64(4096));
  for (const [type, bits, bound] of [["f32", 32n, 3e-6], ["f64", 53n, 1e-14]]) {
    const unit = (x) => (Number(BigInt.asUintN(64, x) >> (64n - bits)) + 0.5) / 2 ** Number(bits);
    for (const [call, options, quantile, floor] of QUANTILES) {
      rng.setOffset(0);
      (await drained(rng[call](4096, { ...options, type }))).forEach((value, k) => {
        const expected = quantile(unit(points[k]), unit(~points[k]));
        const error = Math.abs(value - expected) / Math.max(floor, Math.abs(expected));
        assert.ok(error <= bound, `${call} ${type} of ${points[k]} is ${value}, not ${expected}`);
      });
    }
  }
});

testOnGpu("Sobol points share out counts, integers and choices exactly", async (gpu) => {
  for (const engine of ["sobol32", "sobol64"]) {
    using rng = createGenerator(gpu, engine, { dimensions: 2, scramble: { seed: 1 } });
    const sorted = async (array) => [...(await drained(array)).subarray(8).sort()].join("");
    assert.equal(await sorted(rng.integers(16, { min: 1, max: 9 })), "12345678");
    assert.equal(await sorted(rng.integers(16, { max: 4, type: "u64" })), "00112233");
    assert.equal(await sorted(rng.bernoulli(16, { p: 0.25 })), "00000011");
    assert.equal(await sorted(rng.choice(16, { weights: [1, 0, 5, 2] })), "02222233");
    assert.match(await sorted(rng.geometric(16, { p: 0.5 })), /^1111223/);
    const poisson = CASES.find(({ options }) => options.lambda === 5000);
    assertFits(await drained(rng.poisson(2 ** 18, poisson.options)), poisson, engine);
  }
});

testOnGpu("Sobol points fall one in each equal share of the laws that iterate", async (gpu) => {
  using rng = createGenerator(gpu, "sobol32", { scramble: { seed: 1 } });
  const laws = [["chiSquare", "f32", 7], ["beta", "f64", 5], ["studentT", "f32", 4]];
  for (const [call, type, last] of laws) {
    const { options, edges, chances } = CASES.find((each) =>
      each.call === call && Object.values(each.options).at(-1) === last
    );
    const counts = countsIn(await drained(rng[call](4096, { ...options, type })), edges);
    assert.ok(
      counts.every((count, bin) => Math.abs(count - 4096 * chances[bin]) < 2),
      `${call}: ${counts}`,
    );
  }
  assert.throws(() => rng.gamma(1, { shape: 1e6 }), /from 0.01 to 10000; got 1000000/);
});

testOnGpu("a Sobol generator refuses what is not drawn by inversion", async (gpu) => {
  using rng = createGenerator(gpu, "sobol32");
  using rates = gpu.alloc("f32", 4);
  const calls = [
    ["truncatedNormal", { min: 2 }],
    ["binomial", { trials: 5, p: 0.5 }],
    ["poisson", { lambda: rates }],
    ["dirichlet", { alpha: [1, 1] }],
    ["permutation"],
  ];
  for (const [call, options] of calls) {
    assert.throws(() => rng[call](4, options), new RegExp(`sobol32 has no ${call}`));
  }
  assert.throws(
    () => rng.multivariateNormal(4, { covariance: [1, 0, 0, 1] }),
    /needs 2 dimensions/,
  );
  assert.deepEqual([...await drained(rng.bits(2))], [0, 2 ** 31]);
});
