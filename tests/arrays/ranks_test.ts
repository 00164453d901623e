import assert from "node:assert/strict";
import { reduce } from "../../mod.ts";
import { awkward, orderOf, picked, testEachType, viewOf } from "../support/arrays.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** NumPy's "linear" method, for finite values. */
function quantileOf(sorted, p) {
  const place = (sorted.length - 1) * p;
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((rank) => sorted[rank]);
  const [gap, t] = [Number(high - low), place - Math.floor(place)];
  return t < 0.5 ? Number(low) + gap * t : Number(high) - gap * (1 - t);
}

testEachType("quantiles, tail means and the places of extremes", async (gpu, type) => {
  const random = seeded(1);
  for (const length of [1, 2, 1001, 2 ** 15 + 4200]) {
    const values = awkward(random, type, length, { hasNan: false })
      .map((value) => type.startsWith("f") ? Math.max(-1e30, Math.min(value, 1e30)) : value);
    const [x, order] = [viewOf(gpu, values, 1), orderOf(values)];
    const sorted = picked(values, order);
    const ps = [0, 0.5, 1, random.unit(), random.unit()];
    const [found, least, greatest, ...tails] = await Promise.all([
      reduce.quantile(x, ps),
      reduce.argmin(x),
      reduce.argmax(x),
      ...ps.map((p) => reduce.tailMean(x, p)),
    ]);
    assert.deepEqual(found.map((q) => q + 0), ps.map((p) => quantileOf(sorted, p) + 0));
    assert.deepEqual([least, greatest], [order[0], orderOf(values, true)[0]]);
    ps.forEach((p, k) => {
      const tail = [...sorted.subarray(-Math.max(1, Math.round(length * (1 - p))))].map(Number);
      const meanOf = (terms) => terms.reduce((sum, term) => sum + term) / terms.length;
      const error = Math.abs(tails[k] - meanOf(tail));
      assert.ok(error <= 1e-12 * meanOf(tail.map(Math.abs)), `${tails[k]} at ${p} of ${length}`);
    });
  }
});

testOnGpu("many probabilities give what each gives alone", async (gpu) => {
  const random = seeded(2);
  const values = new Float32Array(500).map(() => random.below(200) / 7 - 9);
  const x = viewOf(gpu, values, 1);
  const ps = new Float64Array(21).map((_, k) => k / 20);
  const expected = [...ps].map((p) => quantileOf(values.toSorted(), p));
  assert.deepEqual(await reduce.quantile(x, ps), expected);
  assert.deepEqual(await Promise.all([...ps].map((p) => reduce.quantile(x, p))), expected);
  assert.deepEqual(await reduce.quantile(x, []), []);
  x.subarray(77, 78).fill(NaN);
  assert.deepEqual(await reduce.quantile(x, ps), Array(21).fill(NaN));
});

testOnGpu("NaN and infinities among the ranks", async (gpu) => {
  for (const Typed of [Float32Array, Float64Array]) {
    const of = (...values) => viewOf(gpu, Typed.from(values), 1);
    const [x, nans, ends] = [of(NaN, 2, -NaN, 1, 2, 1), of(NaN, NaN), of(Infinity, 1, -Infinity)];
    assert.deepEqual(await reduce.quantile(x, [0, 1]), [NaN, NaN]);
    assert.deepEqual(await reduce.tailMean(x, 0.2), NaN);
    assert.deepEqual(await Promise.all([x, nans].map(reduce.argmin)), [3, 0]);
    assert.deepEqual(await Promise.all([x, nans].map(reduce.argmax)), [1, 0]);
    const ps = [0, 0.25, 0.5, 0.75, 1];
    assert.deepEqual(await reduce.quantile(ends, ps), [
      -Infinity,
      -Infinity,
      1,
      Infinity,
      Infinity,
    ]);
    assert.equal(await reduce.tailMean(ends, 0.4), Infinity);
  }
});

testOnGpu("a wrong probability or an empty array throws", (gpu) => {
  using x = gpu.alloc("f32", 4);
  assert.throws(() => reduce.quantile(x, [0.5, 99.9]), /from 0 to 1; got 99.9/);
  assert.throws(() => reduce.quantile(x, NaN), /from 0 to 1; got NaN/);
  assert.throws(() => reduce.quantile(x), /must be a number; got undefined/);
  assert.throws(() => reduce.tailMean(x, -0.1), /reduce.tailMean must be from 0 to 1; got -0.1/);
  assert.throws(() => reduce.quantile(x.subarray(4), 0.5), /the array is empty/);
  assert.throws(() => reduce.argmax(x.subarray(4)), /the array is empty/);
});
