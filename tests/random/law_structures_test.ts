// Choices, permutations, and the laws whose values are rows.

import assert from "node:assert/strict";
import { createGenerator, createPhilox } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { placeInRuns } from "../../src/random/distributions/permutation.ts";
import {
  assertCountsFit,
  assertFits,
  CASES,
  countsIn,
  drained,
  drawsOn,
  misfitOf,
  MOST_MISFIT,
} from "../support/fits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

function tally(values, length) {
  const counts = Array(length).fill(0);
  for (const value of values) counts[value]++;
  return counts;
}

testOnGpu("a choice follows its weights, and never takes one of 0", async (gpu) => {
  using rng = createPhilox(gpu);
  const { unit } = seeded(1);
  const many = Array.from({ length: 1000 }, (_, k) => k % 7 ? 0.2 + unit() : 0);
  const skewed = [0, 1000, ...Array(50).fill(0.1), 0];
  using onGpu = gpu.upload(Float32Array.from([9, ...many]));
  const cases = [
    [many, many],
    [onGpu.subarray(1), many],
    [skewed, skewed],
    [[1.5e308, 0, 0.5e308], [3, 0, 1]],
    [Float64Array.of(5e-324, 1e-323), [1, 2]],
  ];
  for (const [weights, shares] of cases) {
    const counts = tally(await drained(rng.choice(2 ** 18, { weights })), shares.length);
    const total = shares.reduce((sum, share) => sum + share);
    assertCountsFit(counts, shares.map((share) => share / total), `${shares.length} weights`);
    const wrong = shares.map((share) => 0.9 * share / total + 0.1 * (share > 0) / shares.length);
    if (shares !== many) assert.ok(misfitOf(counts, wrong) > MOST_MISFIT);
  }
  assert.deepEqual([...await drained(rng.choice(3, { weights: [0.1] }))], [0, 0, 0]);
});

/** Holds orders of three things, as texts, to equal chances. */
function assertEvenOrders(orders) {
  const groups = [...Map.groupBy(orders, String).values()];
  assert.equal(groups.length, 6);
  assertCountsFit(groups.map(({ length }) => length), Array(6).fill(1 / 6), "orders");
}

testOnGpu("a permutation has each index once, in an even order", async (gpu) => {
  using rng = createPhilox(gpu);
  // So many have about eight tied labels.
  const order = await drained(rng.permutation(2 ** 18 + 3));
  assert.ok(order.toSorted().every((index, k) => index === k));
  const cells = order.map((index, k) => 8 * (index >> 15 & 7) + (k >> 15 & 7));
  assertCountsFit(tally(cells, 64), Array(64).fill(1 / 64), "places");
  // The fullest runs, after one digit and after two.
  for (const n of [2 ** 10, 2 ** 18]) {
    const full = await drained(rng.permutation(n));
    assert.ok(full.toSorted().every((index, k) => index === k));
    assertEvenOrders(Array.from({ length: n / 4 }, (_, k) => {
      const three = full.slice(4 * k, 4 * k + 3);
      return three.map((index) => three.toSorted().indexOf(index));
    }));
  }
  assertEvenOrders(
    await Promise.all(
      gpu.batch(() => Array.from({ length: 90 }, () => drained(rng.permutation(3)))),
    ),
  );
  for (const n of [0, 1]) {
    assert.deepEqual([...await drained(rng.permutation(n))], Array(n).fill(0));
  }
});

testOnGpu("indices whose labels tie are shuffled evenly", async (gpu) => {
  const length = 3 * 2 ** 14;
  using labels = gpu.upload(new Uint32Array(length).map((_, k) => k / 3));
  using indices = gpu.upload(new Uint32Array(length).map((_, k) => k));
  using order = gpu.alloc("u32", length);
  using key = gpu.upload(seeded(2).words(4));
  const sizes = { begin: 0, end: length, last: length - 1, unsorted_bits: 1 };
  contextOf(gpu).dispatch(placeInRuns(), length / 256, { ...sizes, labels, indices, order, key });
  const values = (await order.read()).map((index, k) => index - k + k % 3);
  assertEvenOrders(Array.from({ length: length / 3 }, (_, n) => values.slice(3 * n, 3 * n + 3)));
});

const caseOf = (call, options) =>
  CASES.find((each) =>
    each.call === call && JSON.stringify(each.options) === JSON.stringify(options)
  );

const along = (values, columns, of) =>
  new Float64Array(values.length / columns).map((_, row) =>
    of(values.subarray(row * columns, (row + 1) * columns))
  );

testOnGpu(
  "every projection of a multivariate normal is the normal that it should be",
  async (gpu) => {
    const normal = caseOf("truncatedNormal", {});
    const mean = [1, -200, 0, 7];
    // The third column is the sum of the first two, and the last is constant.
    const covariance = [[4, -30, -26, 0], [-30, 900, 870, 0], [-26, 870, 844, 0], [0, 0, 0, 0]];
    const dot = (a, b) => a.reduce((sum, x, k) => sum + x * b[k], 0);
    for (const [engine, type] of [["philox", "f32"], ["philox", "f64"], ["sobol32", "f32"]]) {
      using rng = createGenerator(gpu, engine, engine === "philox" ? {} : { dimensions: 4 });
      const values = await drained(
        rng.multivariateNormal(drawsOn(gpu, type === "f64"), { mean, covariance, type }),
      );
      for (const way of [[1, 0, 0, 0], [0, 1, 0, 0], [15, 1, 0, 0], [-9, 0, 1, 5]]) {
        const deviation = Math.sqrt(dot(way, covariance.map((row) => dot(row, way))));
        const scores = along(values, 4, (row) => (dot(way, row) - dot(way, mean)) / deviation);
        assertFits(scores, normal, `${engine} ${type} along ${way}`);
      }
      const misses = along(
        values,
        4,
        ([a, b, c, d]) => Math.abs(a + b - c + 199) + Math.abs(d - 7),
      );
      assert.equal(countsIn(misses, [type === "f32" ? 1e-4 : 1e-12])[1], 0);
    }
  },
);

testOnGpu("Dirichlet rows sum to 1, and their parts are betas", async (gpu) => {
  using rng = createPhilox(gpu);
  for (const type of ["f32", "f64"]) {
    for (
      const [alpha, a, b] of [[[2, 1, 4], 2, 5], [[0.01, 0.005, 0.015], 0.01, 0.02], [
        [1, 0.1, 0.2],
        1,
        0.3,
      ]]
    ) {
      const values = await drained(rng.dirichlet(drawsOn(gpu, type === "f64"), { alpha, type }));
      assertFits(along(values, 3, ([x]) => x), caseOf("beta", { a, b }), `of ${alpha} ${type}`);
      const misses = along(values, 3, ([x, y, z]) => Math.abs(x + y + z - 1));
      assert.equal(countsIn(misses, [type === "f32" ? 1e-6 : 1e-15])[1], 0);
    }
  }
  const widest = await drained(rng.dirichlet(2, { alpha: Array(4096).fill(0.5) }));
  assert.ok(Math.abs(widest.reduce((sum, x) => sum + x) - 2) < 1e-4);
});
