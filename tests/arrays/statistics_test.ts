import assert from "node:assert/strict";
import { reduce } from "../../mod.ts";
import { awkward, orderOf, picked, testEachType, viewOf } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const total = (terms) => terms.reduce((sum, term) => sum + term, 0n);
const productsOf = (x, y) => total(x.map((value, at) => value * y[at]));

testEachType("dot and covariance match exact arithmetic", async (gpu, type) => {
  const random = seeded(1);
  const isFloat = type.startsWith("f");
  // For floats, whole numbers whose mean dwarfs their spread.
  const mean = type === "f32" ? 2 ** 23 : 2 ** 45;
  for (const length of [2, 2 ** 15 + 4200]) {
    const columns = [0, 1, 2].map((k) =>
      isFloat
        ? new TYPED_ARRAYS[type](length).map((_, at) =>
          mean + random.below(99) + (k - 0.5) * 2 * (at % 50)
        )
        : awkward(random, type, length)
    );
    const arrays = columns.map((values, k) => viewOf(gpu, values, 2 * k + 1));
    const exact = columns.map((values) => [...values].map(BigInt));
    const [dot, matrix] = await Promise.all([
      reduce.dot(arrays[0], arrays[1]),
      reduce.covariance(arrays),
    ]);
    const products = productsOf(exact[0], exact[1]);
    if (isFloat) assert.ok(Math.abs(dot / Number(products) - 1) < 2e-14);
    else assert.equal(dot, products);
    const n = BigInt(length);
    exact.forEach((x, row) =>
      exact.forEach((y, column) => {
        const expected = Number(n * productsOf(x, y) - total(x) * total(y)) / Number(n * (n - 1n));
        const error = Math.abs(matrix[row][column] - expected);
        assert.ok(error <= 1e-14 * Math.abs(expected), `${matrix[row][column]}, not ${expected}`);
      })
    );
  }
}, ["i64"]);

testOnGpu("dot and covariance of few and special values", async (gpu) => {
  const of = (...values) => viewOf(gpu, Float64Array.from(values), 1);
  assert.equal(await reduce.dot(of(), of()), 0);
  assert.deepEqual(await reduce.dot(of(0, 1), of(Infinity, 1)), NaN);
  assert.deepEqual(await reduce.covariance([of(1, 3), of(1, Infinity)]), [[2, NaN], [NaN, NaN]]);
  for (const x of [of(), of(1)]) {
    assert.deepEqual(await reduce.covariance([x, x]), [[NaN, NaN], [NaN, NaN]]);
  }
  assert.throws(() => reduce.dot(of(1), of(1, 2)), /second array of reduce.dot has length 2/);
  assert.throws(() => reduce.covariance([of(1), gpu.alloc("f32", 1)]), /Array 2 .* got f32/);
  assert.throws(() => reduce.covariance(of(1)), /list of arrays/);
  assert.throws(() => reduce.covariance([]), /from 1 to 64 arrays; got 0/);
});

testEachType("along reduces each row or column", async (gpu, type) => {
  const random = seeded(2);
  for (const shape of [[1, 1], [5, 3], [40, 33], [2, 1100], [1030, 3]]) {
    const [rows, columns] = shape;
    const values = awkward(random, type, rows * columns);
    const small = values.map(() => (/[iu]64/.test(type) ? BigInt : Number)(random.below(2 ** 20)));
    const [x, terms] = [viewOf(gpu, values, 1), viewOf(gpu, small, 3)];
    await Promise.all([0, 1].map(async (axis) => {
      const lines = Array.from(
        { length: shape[1 - axis] },
        (_, line) =>
          Array.from(
            { length: shape[axis] },
            (_, k) => axis ? line * columns + k : k * columns + line,
          ),
      );
      const found = (array, op) => reduce.along(array, { shape, axis, op }).read();
      const sums = Float64Array.from(
        lines,
        (line) => line.reduce((sum, at) => sum + Number(small[at]), 0),
      );
      assertSameBits(await found(terms, "sum"), sums, `sum of ${shape}`);
      assertSameBits(
        await found(terms, "mean"),
        sums.map((sum) => sum / shape[axis]),
        `mean of ${shape}`,
      );
      for (const op of ["min", "max"]) {
        const extremes = lines.map((line) =>
          values[line[orderOf(picked(values, line), op === "max")[0]]]
        );
        const expected = TYPED_ARRAYS[type].from(extremes, (x) => Number.isNaN(x) ? NaN : x);
        assertSameBits(await found(x, op), expected, `${op} of ${shape}`);
      }
    }));
  }
});

testOnGpu("along on empty axes, into out, and with wrong options", async (gpu) => {
  using none = gpu.alloc("f64", 0), x = gpu.upload(Float64Array.of(1, 2, 3, 4, 5, 6));
  const empty = { shape: [2, 0], axis: 1 };
  assert.deepEqual([...await reduce.along(none, { ...empty, op: "sum" }).read()], [0, 0]);
  assert.deepEqual([...await reduce.along(none, { ...empty, op: "mean" }).read()], [NaN, NaN]);
  assert.equal(reduce.along(none, { ...empty, axis: 0, op: "max" }).length, 0);
  assert.throws(() => reduce.along(none, { ...empty, op: "max" }), /no max of an empty axis/);
  const options = { shape: [2, 3], axis: 0, op: "sum" };
  assert.throws(
    () => reduce.along(x, { ...options, shape: [2, 2] }),
    /\[2, 2\] has 4 elements, but the array has 6/,
  );
  assert.throws(() => reduce.along(x, { ...options, shape: [6] }), /\[rows, columns\]; got \[6\]/);
  assert.throws(() => reduce.along(x, { ...options, shape: [1.5, 4] }), /got 1.5/);
  assert.throws(() => reduce.along(x, { ...options, axis: 2 }), /axis must be one of 0, 1; got 2/);
  assert.throws(() => reduce.along(x, { ...options, op: "add" }), /got "add"/);
  assert.throws(() => reduce.along(x, { ...options, out: x }), /has length 6, and needs 3/);
  reduce.along(x, { ...options, out: x.subarray(1, 4) });
  assert.deepEqual([...await x.read()], [1, 5, 7, 9, 5, 6]);
});
