import assert from "node:assert/strict";
import { argsort, sort, sortByKey } from "../../mod.ts";
import { awkward, orderOf, picked, testEachType, viewOf } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

testEachType("argsort is stable, up and down, on views", async (gpu, type) => {
  const random = seeded(1);
  for (const length of [0, 1, 2, 777, 2 ** 15 + 33]) {
    const values = awkward(random, type, length);
    const x = viewOf(gpu, values, 1);
    for (const descending of [false, true]) {
      using order = argsort(x, { descending });
      assertSameBits(await order.read(), orderOf(values, descending), `argsort of ${length}`);
    }
    assertSameBits(await x.read(), values, "the array afterwards");
  }
});

testOnGpu("sort keeps every bit, into a new array, itself or an overlap", async (gpu) => {
  for (const type of ["f32", "f64"]) {
    const values = awkward(seeded(2), type, 5001);
    const expected = picked(values, orderOf(values));
    const x = viewOf(gpu, values, 3);
    assertSameBits(await sort(x).read(), expected, "sort");
    assert.equal(sort(x, { out: x, descending: true }), x);
    assertSameBits(await x.read(), picked(values, orderOf(values, true)), "sort in place");
    x.write(values);
    const rest = values.subarray(1);
    const shifted = sort(x.subarray(1), { out: x.subarray(0, -1) });
    assertSameBits(await shifted.read(), picked(rest, orderOf(rest)), "sort into an overlap");
  }
});

Deno.test("sortByKey carries values of either width, in the least workgroup memory", () =>
  withDefaultLimits(async (gpu) => {
    const random = seeded(3);
    for (const types of [["u64", "f64"], ["i32", "f32"]]) {
      const [keys, values] = types.map((type) => awkward(random, type, 3000));
      const sorted = sortByKey(viewOf(gpu, keys, 1), viewOf(gpu, values, 3));
      assertSameBits(await sorted.keys.read(), picked(keys, orderOf(keys)), "keys");
      assertSameBits(await sorted.values.read(), picked(values, orderOf(keys)), "values");
    }
  }));

testOnGpu("a sort names what is wrong", (gpu) => {
  using x = gpu.alloc("f32", 4);
  assert.throws(() => sort(x, { descending: 1 }), /descending must be one of true, false; got 1/);
  assert.throws(() => sort(x, { reverse: true }), /cannot have "reverse"/);
  assert.throws(() => argsort(x, { out: x }), /must be an array of u32; got f32/);
  assert.throws(() => sortByKey(x, x.subarray(1)), /values of sortByKey has length 3/);
  assert.throws(() => sort(Float32Array.of(1)), /gpu.upload first/);
});
