import assert from "node:assert/strict";
import { reduce } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { randomElements, TYPED_ARRAYS } from "../support/elements.ts";
import { testInBothModes, testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const LENGTHS = [1, 255, 257, 2 ** 15, 3 * 2 ** 15 + 777];

/** The documented order, in JavaScript's doubles. Matching it on each driver makes them all agree. */
function orderedSum(values) {
  const pairwise = (terms) => {
    if (terms.length === 1) return terms[0];
    const pairs = terms.filter((_, at) => at % 2 === 0);
    return pairwise(pairs.map((term, at) => term + (terms[2 * at + 1] ?? -0)));
  };
  const pack = 16 / values.BYTES_PER_ELEMENT;
  const turn = 1024 * pack;
  const threads = Array(256 * Math.ceil(values.length / 2 ** 15)).fill(-0);
  const firstThread = (at) => 256 * Math.floor(at / 2 ** 15);
  let row = 0;
  for (; row + turn <= values.length; row += turn) {
    for (let t = 0; t < 256; t++) {
      const thread = firstThread(row) + t;
      let sum = pack === 4 ? -0 : threads[thread];
      for (let at = row + t * pack; at < row + turn; at += 256 * pack) {
        for (let k = 0; k < pack; k++) sum += values[at + k];
      }
      threads[thread] = pack === 4 ? threads[thread] + sum : sum;
    }
  }
  for (; row < values.length; row++) threads[firstThread(row) + row % 256] += values[row];
  return pairwise(threads);
}

for (const [type, Typed] of Object.entries(TYPED_ARRAYS)) {
  testInBothModes(`sum, min and max of ${type} views`, async (gpu) => {
    const random = seeded(3);
    const isFloat = type.startsWith("f");
    const length = LENGTHS.at(-1) + 70;
    const values = isFloat
      ? new Typed(length).map(() => (random.unit() - 0.5) * 2 ** random.below(60))
      : randomElements(random, type, length);
    using x = gpu.upload(values);
    const views = LENGTHS.flatMap((length) => [[length, 2 * random.below(35) + 1], [length, 68]]);
    await Promise.all(views.map(async ([length, first]) => {
      const own = values.subarray(first, first + length);
      const view = x.subarray(first, first + length);
      assert.deepEqual(await Promise.all([reduce.sum(view), reduce.min(view), reduce.max(view)]), [
        isFloat ? orderedSum(own) : own.reduce((sum, value) => sum + BigInt(value), 0n),
        own.reduce((a, b) => a < b ? a : b),
        own.reduce((a, b) => a > b ? a : b),
      ]);
    }));
    assert.equal(await reduce.sum(x.subarray(5, 5)), isFloat ? 0 : 0n);
  });
}

testInBothModes(
  "f32 sums are the same on both sides of the integer shortcut's limits",
  async (gpu) => {
    const random = seeded(11);
    const sign = () => random.pick([-1, 1]);
    const full = () => 2 - random.pick([1, 1 + random.below(2 ** 23)]) * 2 ** -23;
    const kinds = [
      ...[-140, -126, -88, -63, 0, 127].flatMap((top) =>
        [0, 24, 25, 26, 27].flatMap((gap) => [
          () => sign() * full() * 2 ** (top - random.pick([0, gap])),
          (at) => at === 1 ? full() * 2 ** (top - gap) : full() * 2 ** top,
          // Large values cancel, so that the small one's last bit shows.
          (at) => at === 1 ? full() * 2 ** (top - gap) : [1, 0, -1, 0][at % 4] * 2 ** top,
        ])
      ),
      () => -0,
      (at) => at === 4095 ? 0 : -0,
      (at) => [1, -1][at % 2],
      () => random.pick([0, 0, -0, full()]),
      ...[Infinity, -Infinity, NaN].map((special) => (at) => at === 77 ? special : 2 ** 127),
    ];
    await Promise.all(kinds.map(async (kind, n) => {
      const values = new Float32Array(4096).map((_, at) => kind(at));
      using x = gpu.upload(values);
      assert.equal(await reduce.sum(x), orderedSum(values), `kind ${n}`);
    }));
  },
);

testInBothModes("special floats in sum, min and max", async (gpu) => {
  for (const [Typed, tiny] of [[Float32Array, 2 ** -149], [Float64Array, 2 ** -1074]]) {
    const cases = [
      [[tiny, 3 * tiny, -2 * tiny], [2 * tiny, -2 * tiny, 3 * tiny]],
      [[-0, -0], [-0, -0, -0]],
      [[0, -0], [0, -0, 0]],
      [[NaN, 2, -NaN, -1], [NaN, -1, 2]],
      [[NaN, NaN], [NaN, NaN, NaN]],
      [[Infinity, 1], [Infinity, 1, Infinity]],
      [[-Infinity, Infinity], [NaN, -Infinity, Infinity]],
      [[-Infinity, NaN], [NaN, -Infinity, -Infinity]],
    ];
    await Promise.all(cases.map(async ([values, expected]) => {
      using x = gpu.upload(Typed.from(values));
      assert.deepEqual(await Promise.all([reduce.sum(x), reduce.min(x), reduce.max(x)]), expected);
    }));
  }
});

testInBothModes("integers at the ends of their range", async (gpu) => {
  const ends = [
    [Int32Array, -(2 ** 31)],
    [Uint32Array, 2 ** 32 - 1],
    [BigInt64Array, -(2n ** 63n)],
    [BigInt64Array, 2n ** 63n - 1n],
    [BigUint64Array, 2n ** 64n - 1n],
  ];
  for (const [Typed, end] of ends) {
    using x = gpu.upload(new Typed(70000).fill(end));
    const results = await Promise.all([reduce.sum(x), reduce.min(x), reduce.max(x)]);
    assert.deepEqual(results, [70000n * BigInt(end), end, end]);
  }
});

Deno.test("2^26 values of 0.1, twice the default binding limit", () =>
  withDefaultLimits(async (gpu) => {
    using x = gpu.upload(new Float32Array(2 ** 26).fill(0.1));
    assert.equal(await reduce.sum(x), 2 ** 26 * Math.fround(0.1));
    const tail = new Float32Array(2 ** 25 + 3);
    for (let at = 0; at < tail.length; at++) tail[at] = 1 / (1 + at % 99991);
    const view = x.subarray(-tail.length);
    view.write(tail.fill(7, -1));
    assert.equal(await reduce.sum(view), orderedSum(tail));
    assert.equal(await reduce.max(view), 7);
    const counts = await reduce.histogram(view, { min: 0, max: 7, bins: 2 });
    assert.deepEqual([...counts], [2 ** 25 + 2, 1]);
  }));

testOnGpu("a reduction reads the array as it is at the call", async (gpu) => {
  const x = gpu.upload(Int32Array.of(1, 2));
  const before = reduce.sum(x);
  x.write(Int32Array.of(10, 20));
  const after = reduce.sum(x);
  x[Symbol.dispose]();
  assert.deepEqual(await Promise.all([before, after]), [3n, 30n]);
  assert.throws(() => reduce.sum(x), /has been disposed/);
});

testOnGpu("results that outgrow one shared read still reach their own callers", async (gpu) => {
  const context = contextOf(gpu);
  const sent = [2, 160001, 160000, 400000, 2].map((length, seed) => seeded(seed).words(length));
  const received = sent.map(async (words) => {
    const { span, contents } = context.result(words.byteLength);
    context.recorder.write(span, words);
    return new Uint32Array(await contents);
  });
  assert.deepEqual(await Promise.all(received), sent);
});

testOnGpu("bad arrays throw at the call", (gpu) => {
  assert.throws(() => reduce.min(gpu.alloc("f32", 0)), { name: "RangeError", message: /empty/ });
  assert.throws(() => reduce.max(gpu.alloc("u64", 0)), RangeError);
  assert.throws(() => reduce.sum(gpu.alloc("f16", 2)), /got f16/);
  assert.throws(() => reduce.moments(new Float32Array(2)), /gpu.upload/);
});
