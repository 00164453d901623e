import assert from "node:assert/strict";
import { compact, reduce, searchsorted, take } from "../../mod.ts";
import { awkward, orderOf, picked, testEachType, viewOf } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { ofKind, openListening, recordApart, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

testEachType("compact keeps the elements whose mask is not zero", async (gpu, type) => {
  const random = seeded(1);
  for (const length of [0, 1, 33, 2 ** 15 + 4200]) {
    const values = awkward(random, random.pick(["f32", "f64"]), length);
    const mask = awkward(random, type, length);
    const zero = new TYPED_ARRAYS[type](1)[0];
    mask.fill(zero, 100, 5000);
    using kept = await compact(viewOf(gpu, values, 3), viewOf(gpu, mask, 1));
    const expected = picked(values, [...mask.keys()].filter((at) => mask[at] !== zero));
    assertSameBits(await kept.read(), expected, `compact of ${length}`);
  }
});

testOnGpu("compact sees its arrays as of the call, and may fill one of them", async (gpu) => {
  using x = gpu.upload(Int32Array.of(0, 5, 0, 7)), none = gpu.alloc("i32", 4);
  const promises = gpu.scope(() =>
    gpu.batch(() => [compact(x, x), compact(x, none), compact(x, x, { out: x }), x.read()])
  );
  const [first, empty, view, after] = await Promise.all(promises);
  assert.deepEqual([...await first.read(), empty.length], [5, 7, 0]);
  assert.deepEqual([view.buffer, view.length, ...after], [x.buffer, 2, 5, 7, 0, 7]);
  assert.throws(() => recordApart(gpu, () => compact(x, x)), /inside gpu.record/);
  assert.throws(() => compact(x, x.subarray(1)), /mask of compact has length 3/);
});

testOnGpu("take reads any integer index, from either end", async (gpu) => {
  const random = seeded(2);
  for (
    const [type, indexType] of [["f32", "u32"], ["f64", "i32"], ["i64", "u64"], ["u32", "i64"]]
  ) {
    const values = awkward(random, type, 300);
    const places = Array.from({ length: 1000 }, () => random.below(300));
    const given = places.map((at, k) => indexType.startsWith("i") && k % 2 ? at - 300 : at);
    const indices = TYPED_ARRAYS[indexType].from(given, indexType.endsWith("64") ? BigInt : Number);
    const [x, at] = [viewOf(gpu, values, 1), viewOf(gpu, indices, 3)];
    assertSameBits(await take(x, at).read(), picked(values, places), "take");
    take(x, at.subarray(0, 300), x);
    assertSameBits(await x.read(), picked(values, places.slice(0, 300)), "take in place");
    assert.equal(take(x.subarray(0, 0), at.subarray(0, 0)).length, 0);
  }
});

Deno.test("an index out of range fails the work, and what is made from it", async () => {
  const [gpu, heard] = await openListening();
  using _ = gpu, x = gpu.upload(Float32Array.of(1, 2, 3)), out = gpu.alloc("f32", 2);
  for (
    const indices of [Uint32Array.of(0, 3), Int32Array.of(0, -4), BigInt64Array.of(0n, 2n ** 32n)]
  ) {
    const isIt = ofKind(
      "validation",
      new RegExp(`index ${indices[1]} is out of range .* length 3`),
    );
    take(x, gpu.upload(indices), out);
    await assert.rejects(out.read(), isIt);
    await assert.rejects(reduce.quantile(out, 0.5), isIt);
  }
  assert.equal(heard.length, 3);
  assert.deepEqual([...await take(x, gpu.upload(Uint32Array.of(2, 0)), out).read()], [3, 1]);
  assert.throws(() => take(x, x), /indices of take must be an array of i32 or .* got f32/);
  assert.throws(() => take(x.subarray(3), gpu.alloc("u32", 2)), /2 elements from an empty array/);
});

testEachType("searchsorted counts the elements before each value", async (gpu, type) => {
  const random = seeded(3);
  const isBelow = (a, b) => a < b || (Number.isNaN(b) && !Number.isNaN(a));
  for (const length of [0, 1, 200]) {
    const queries = awkward(random, type, 400);
    const sorted = picked(queries, orderOf(queries.subarray(0, length)));
    const [within, x] = [viewOf(gpu, sorted, 1), viewOf(gpu, queries, 3)];
    const sides = { left: isBelow, right: (a, b) => !isBelow(b, a) };
    for (const [side, isBefore] of Object.entries(sides)) {
      const expected = Uint32Array.from(
        queries,
        (b) => sorted.filter((a) => isBefore(a, b)).length,
      );
      assertSameBits(await searchsorted(within, x, { side }).read(), expected, side, [queries]);
    }
  }
});

testOnGpu("searchsorted names what is wrong", (gpu) => {
  using x = gpu.alloc("f32", 4), y = gpu.alloc("f64", 4);
  assert.throws(
    () => searchsorted(x, y),
    /values of searchsorted must be an array of f32; got f64/,
  );
  assert.throws(() => searchsorted(x, x, { side: "up" }), /side must be one of .* got "up"/);
});
