import assert from "node:assert/strict";
import { EUROPEAN_MODEL, EUROPEAN_VALUES } from "../../examples/support/european.ts";
import { kernel, monteCarlo } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { assertClose } from "../support/statistics.ts";

/** The sample covariance of integers, through BigInt. */
function covarianceOf(x, y) {
  const n = BigInt(x.length);
  const sum = (term) => x.reduce((total, _, at) => total + term(at), 0n);
  const centred = n * sum((at) => x[at] * y[at]) - sum((at) => x[at]) * sum((at) => y[at]);
  return Number(centred) / Number(n * (n - 1n));
}

const meanOf = (x) => Number(x.reduce((a, b) => a + b)) / x.length;

testInBothModes("path p draws from Philox subsequence p", async (gpu) => {
  const draws = "let a = curand(&state) >> 8u; let b = curand(&state) >> 20u;";
  using reference = await kernel(gpu, {
    outputs: { xs: "u32", ys: "u32" },
    params: { seed: "u64", first: "u64" },
    body: `var state: curandStatePhilox4_32_10_t;
      curand_init(seed, ull_add(first, ull(i)), ull(0u), &state);
      ${draws} xs[i] = a; ys[i] = b + (a >> 12u);`,
  });
  using model = await monteCarlo(gpu, {
    outputs: { x: "f32", y: "f64", unset: "f32" },
    body: `${draws} x = f32(a); y = uint2double_rn(b + (a >> 12u));`,
  });
  const seed = 2n ** 63n + 5n;
  for (
    const [first, paths] of [[0, 10000], [300, 2], [2 ** 32 - 5000, 9001], [2 ** 53 - 700, 700]]
  ) {
    using xs = gpu.alloc("u32", paths);
    using ys = gpu.alloc("u32", paths);
    reference.run(paths, { xs, ys, seed, first });
    const [x, y] = [[...await xs.read()].map(BigInt), [...await ys.read()].map(BigInt)];
    const { outputs, covariance, ranges } = await model.run({}, { paths, firstPath: first, seed });
    assert.deepEqual(ranges, [[first, first + paths]]);
    assert.deepEqual([outputs.x.mean, outputs.y.mean], [meanOf(x), meanOf(y)]);
    assertClose(outputs.x.variance, covarianceOf(x, x), 1e-14, "variance");
    assertClose(outputs.y.standardError, Math.sqrt(covarianceOf(y, y) / paths), 1e-15, "error");
    assertClose(covariance.x.y, covarianceOf(x, y), 1e-15, "covariance");
    assert.equal(covariance.y.x, covariance.x.y);
    assert.deepEqual(outputs.unset, { mean: 0, variance: 0, standardError: 0 });
  }
});

testInBothModes(
  "the variance holds at any scale, and when the mean dwarfs the spread",
  async (gpu) => {
    using model = await monteCarlo(gpu, {
      buffers: { values: "f64" },
      outputs: { x: "f64" },
      body: "x = values[path.lo];",
    });
    const random = seeded(1);
    const shapes = [
      () => 1e9 + random.below(3),
      () => -(2 ** 52) - random.below(3),
      () => random.below(2 ** 52) - 2 ** 50,
      (_, at) => (at >> 12) % 2 === 0 ? 2 ** 52 + at : -(2 ** 51),
    ];
    for (const shape of shapes) {
      const integers = Array.from({ length: 20000 }, shape).map(BigInt);
      for (const unit of [1, 2 ** -451, 2 ** 437, 2 ** -1074]) {
        using values = gpu.upload(Float64Array.from(integers, (k) => Number(k) * unit));
        const { x } = (await model.run({ values }, { paths: integers.length })).outputs;
        assertClose(x.mean, meanOf(integers) * unit, 1e-14, "mean");
        assertClose(x.variance, covarianceOf(integers, integers) * unit * unit, 1e-14, "variance");
      }
    }
  },
);

testInBothModes("f32 outputs keep their subnormals", async (gpu) => {
  using model = await monteCarlo(gpu, {
    outputs: { x: "f32" },
    body: "x = bitcast<f32>(path.lo * 0x400000u);",
  });
  const { x } = (await model.run({}, { paths: 3 })).outputs;
  assert.deepEqual([x.mean, x.variance], [2 ** -127, 2 ** -254]);
});

testOnGpu("the most outputs have every covariance right", async (gpu) => {
  const names = Array.from({ length: 32 }, (_, k) => `x${k}`);
  using model = await monteCarlo(gpu, {
    outputs: Object.fromEntries(names.map((name) => [name, "f32"])),
    body: names.map((name, k) => `${name} = f32(path.lo * path.lo % ${k + 7}u);`).join("\n"),
  });
  const { covariance } = await model.run({}, { paths: 4200 });
  const columns = names.map((_, k) =>
    Array.from({ length: 4200 }, (_, p) => BigInt(p * p % (k + 7)))
  );
  names.forEach((a, j) =>
    names.forEach((b, k) => assert.equal(covariance[a][b], covarianceOf(columns[j], columns[k])))
  );
});

testOnGpu(
  "over 200 seeds, the 95% interval covers the true price about 95% of the time",
  async (gpu) => {
    using call = await monteCarlo(gpu, EUROPEAN_MODEL);
    const runs = Array.from(
      { length: 200 },
      (_, seed) => call.run(EUROPEAN_VALUES, { paths: 20000, seed }),
    );
    const covered = (await Promise.all(runs))
      .filter(({ outputs: { price } }) =>
        Math.abs(price.mean - 10.4505835722) <= 1.96 * price.standardError
      );
    // The count is binomial, with mean 190 and standard deviation 3.1.
    assert.ok(covered.length >= 182 && covered.length <= 198, `${covered.length}`);
  },
);

testOnGpu("a long run agrees with Black-Scholes within 4 standard errors", async (gpu) => {
  using call = await monteCarlo(gpu, EUROPEAN_MODEL);
  const paths = gpu.info.software ? 2 ** 24 : 2 ** 36;
  const { price } = (await call.run(EUROPEAN_VALUES, { paths, seed: 7 })).outputs;
  assert.ok(Math.abs(price.mean - 10.4505835722) < 4 * price.standardError, `${price.mean}`);
  assertClose(price.standardError, 14.7194 / Math.sqrt(paths), 1e-3, "error");
});
