import assert from "node:assert/strict";
import { reduce } from "../../mod.ts";
import { Dyadic } from "../../src/parallel/dyadic.ts";
import { randomElements } from "../support/elements.ts";
import { MODES, sharedGpu, testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

async function momentsOf(gpu, values) {
  using x = gpu.upload(values);
  const { count, mean, variance } = await reduce.moments(x);
  assert.equal(count, values.length);
  return [mean, variance];
}

/** The moments of `integers` times `unit`, through BigInt. */
function expectedMoments(integers, unit = 1) {
  const n = BigInt(integers.length);
  const sum = integers.reduce((total, value) => total + value, 0n);
  const spread = integers.reduce((total, value) => total + (n * value - sum) ** 2n, 0n);
  return [Number(sum) / Number(n) * unit, Number(spread) / Number(n * n * (n - 1n)) * unit * unit];
}

function assertClose(actual, expected, tolerance) {
  expected.forEach((value, at) =>
    assert.ok(Math.abs(actual[at] / value - 1) <= tolerance, `${actual} against ${expected}`)
  );
}

testInBothModes("moments when the mean dwarfs the spread", async (gpu) => {
  const steps = [0, 1, 2];
  assert.deepEqual(await momentsOf(gpu, Float64Array.from(steps, (k) => 1e9 + k)), [1e9 + 1, 1]);
  assert.deepEqual(await momentsOf(gpu, Float32Array.from(steps, (k) => 1e7 + k)), [1e7 + 1, 1]);
  const high = BigInt64Array.from(steps, (k) => BigInt(k) - 2n ** 63n);
  assert.deepEqual(await momentsOf(gpu, high), [-(2 ** 63), 1]);
  assert.deepEqual(await momentsOf(gpu, new Float64Array(70001).fill(0.1)), [0.1, 0]);

  const random = seeded(4);
  const shapes = [
    () => 2 ** 52 + random.below(5),
    (_, at) => 2 ** 52 + 12345 * at,
    (_, at) => at === 0 ? 2 ** 52 : random.below(2 ** 20),
    (_, at) => at < 256 ? 2 ** 52 : 2 ** 50 + random.below(2 ** 20),
  ];
  for (const shape of shapes) {
    const integers = Array.from({ length: 70001 }, shape);
    for (const unit of [2 ** -400, 2 ** -3, 2 ** 428, 2 ** 462]) {
      const actual = await momentsOf(gpu, Float64Array.from(integers, (k) => k * unit));
      assertClose(actual, expectedMoments(integers.map(BigInt), unit), 1e-12);
    }
  }
});

testInBothModes("where values cancel, the mean is the sum over the count", async (gpu) => {
  const meanOf = async (values) => (await momentsOf(gpu, Float64Array.from(values)))[0];
  const lists = [[-0.1, 0.1], [3, 0, 1e17, -1e17], [1e20, 1, -1e20]];
  assert.deepEqual(await Promise.all(lists.map(meanOf)), [0, 0.75, 0]);
  const random = seeded(5);
  for (const Typed of [Float32Array, Float64Array]) {
    const values = new Typed(70001).map(() => (random.unit() - 0.5) * 2 ** random.below(60));
    using x = gpu.upload(values.fill(1e20, 0, 256).fill(-1e20, 256, 512));
    assert.equal((await reduce.moments(x)).mean, await reduce.sum(x) / x.length);
  }
});

testInBothModes("moments of integers are exact before one rounding", async (gpu) => {
  for (const type of ["i32", "u32", "i64", "u64"]) {
    const values = randomElements(seeded(6), type, 40000);
    assertClose(await momentsOf(gpu, values), expectedMoments([...values].map(BigInt)), 5e-16);
  }
});

testInBothModes("moments of few, huge, tiny and special values", async (gpu) => {
  const most = Number.MAX_VALUE;
  const late = (value) => [...Array(40000).fill(1), value];
  const cases = [
    [Float64Array, [], [NaN, NaN]],
    [Int32Array, [], [NaN, NaN]],
    [Float32Array, [5], [5, NaN]],
    [Float64Array, [most, most, most], [most, 0]],
    [Float64Array, [most, -most], [0, Infinity]],
    [Float64Array, [2 ** -1074, 3 * 2 ** -1074], [2 ** -1073, 0]],
    [Float32Array, [2 ** -149, 3 * 2 ** -149], [2 ** -148, 2 ** -297]],
    [Float32Array, [2 ** 127, -(2 ** 127)], [0, 2 ** 255]],
    ...[Float32Array, Float64Array].flatMap((Typed) => [
      [Typed, [1, Infinity], [Infinity, NaN]],
      [Typed, late(-Infinity), [-Infinity, NaN]],
      [Typed, [Infinity, ...late(-Infinity)], [NaN, NaN]],
      [Typed, [NaN, 1], [NaN, NaN]],
    ]),
  ];
  const results = await Promise.all(cases.map(([Typed, x]) => momentsOf(gpu, Typed.from(x))));
  assert.deepEqual(results, cases.map(([, , expected]) => expected));
});

Deno.test("float moments are the same bits in every mode and at any offset", async () => {
  const random = seeded(8);
  const values = new Float64Array(50000).map(() => 3 + random.unit() / (random.unit() + 0.01));
  const results = [];
  for (const [without, offset] of [[MODES.native, 0], [MODES.portable, 0], [MODES.native, 13]]) {
    using x = (await sharedGpu(without)).alloc("f64", offset + values.length);
    x.subarray(offset).write(values);
    results.push(await reduce.moments(x.subarray(offset)));
  }
  assert.deepEqual(results.slice(1), [results[0], results[0]]);
  const unit = 2 ** -51;
  const expected = expectedMoments([...values].map((value) => BigInt(value / unit)), unit);
  assertClose([results[0].mean, results[0].variance], expected, 1e-15);
});

Deno.test("exact numbers round as IEEE 754 arithmetic does", () => {
  const random = seeded(9);
  const values = randomElements(random, "f64", 4000).filter((x) => Number.isFinite(x));
  values.forEach((a, at) => {
    const b = values.at(at - 1);
    const divisor = random.pick([1, 2, 3, 1 + random.below(2 ** 52)]);
    const tiny = random.below(99) * 2 ** -1074;
    assert.equal(Dyadic.of(a).over(BigInt(divisor)), a / divisor);
    assert.equal(Dyadic.of(tiny).over(2n), tiny / 2);
    assert.equal(Dyadic.of(a).times(Dyadic.of(b)).over(1n), a * b);
    assert.equal(Dyadic.of(a).minus(Dyadic.of(a / 7)).over(1n), a - a / 7);
  });
});
