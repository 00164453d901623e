import assert from "node:assert/strict";
import { reduce } from "../../mod.ts";
import { randomElements, TYPED_ARRAYS, wordsOf } from "../support/elements.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const edgesOf = ({ min, max, bins }) =>
  Array.from({ length: bins }, (_, k) => min + (max - min) * k / bins);

/** JavaScript compares a bigint with a double exactly. */
function expectedCounts(values, options) {
  const edges = edgesOf(options);
  const counts = new Uint32Array(options.bins);
  for (const value of values) {
    if (value >= options.min && value <= options.max) {
      counts[value > options.min ? edges.findLastIndex((edge) => edge <= value) : 0]++;
    }
  }
  return counts;
}

/** Random bits, special values, and the element nearest each edge with its two neighbours. */
function valuesNear(type, options) {
  const Typed = TYPED_ARRAYS[type];
  const cast = type.endsWith("64") && type !== "f64" ? (x) => BigInt(Math.round(x)) : Number;
  const nearest = Typed.from([...edgesOf(options), options.max], cast);
  const nudged = (step) => {
    const copy = nearest.slice();
    copy.forEach((_, at) => wordsOf(copy)[at * Typed.BYTES_PER_ELEMENT / 4] += step);
    return copy;
  };
  const special = type.startsWith("f") ? [0, -0, NaN, Infinity, -Infinity] : [];
  const random = randomElements(seeded(1), type, 500);
  return Typed.from([...nearest, ...nudged(1), ...nudged(-1), ...special, ...random]);
}

const RANGES = [
  { min: 0, max: 1, bins: 10 },
  { min: -7.3, max: 0, bins: 1 },
  { min: -100.5, max: 1000.1, bins: 2048 },
  { min: -(2 ** 64), max: 2 ** 65, bins: 2049 },
  { min: -1e-44, max: 1e-44, bins: 50 },
  { min: -3e-323, max: 5e-323, bins: 7 },
  { min: 1e9, max: 1e9 + 1e-6, bins: 100 },
  { min: 0.3, max: 0.1 + 0.2, bins: 8 },
  { min: -0, max: 5e-324, bins: 5 },
  { min: -1e300, max: 1e300, bins: 4 },
  { min: 1e39, max: 1e40, bins: 3 },
  { min: -1e40, max: -1e39, bins: 3 },
  { min: 0.25, max: 0.75, bins: 2 },
];

for (const type of Object.keys(TYPED_ARRAYS)) {
  testInBothModes(`a histogram of ${type} is exact at every edge`, async (gpu) => {
    await Promise.all(RANGES.map(async (options) => {
      const values = valuesNear(type, options);
      using x = gpu.upload(values);
      const counts = await reduce.histogram(x.subarray(1), options);
      assert.deepEqual(
        counts,
        expectedCounts(values.subarray(1), options),
        JSON.stringify(options),
      );
    }));
  });
}

testOnGpu("histograms of tenths, bigint bounds, the widest range and nothing", async (gpu) => {
  const countsOf = async (values, min, max, bins) => {
    using x = gpu.upload(values);
    return [...await reduce.histogram(x, { min, max, bins })];
  };
  const tenths = Float64Array.of(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1);
  assert.deepEqual(await countsOf(tenths, 0, 1, 10), [1, 1, 1, 1, 1, 1, 1, 1, 1, 2]);
  const high = new BigUint64Array(12).map((_, k) => 2n ** 63n + BigInt(k));
  assert.deepEqual(await countsOf(high, high[1], high[11], 3), [4, 3, 4]);
  const most = Number.MAX_VALUE;
  const wide = Float64Array.of(-most, -1, 0, most, Infinity);
  assert.deepEqual(await countsOf(wide, -most, most, 4), [1, 1, 1, 1]);
  assert.deepEqual(await countsOf(new Float32Array(0), 0, 1, 2), [0, 0]);
  assert.deepEqual(await countsOf(new Int32Array(100000).fill(3), 0, 4, 2), [0, 100000]);
});

testOnGpu("bad bins throw at the call", (gpu) => {
  using x = gpu.alloc("f32", 4);
  const withOptions = (changes) => () =>
    reduce.histogram(x, { min: 0, max: 1, bins: 2, ...changes });
  assert.throws(withOptions({ max: 0 }), /min must be below its max; got 0 and 0/);
  assert.throws(withOptions({ max: Infinity }), /max must be finite/);
  assert.throws(withOptions({ min: undefined }), /min must be a number/);
  assert.throws(withOptions({ max: 2n }), TypeError);
  for (const bins of [0, 1.5, 2 ** 22 + 1]) assert.throws(withOptions({ bins }), /1 to 4194304/);
  assert.throws(withOptions({ count: 3 }), /cannot have "count"/);
});
