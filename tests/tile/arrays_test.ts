import assert from "node:assert/strict";
import { tile } from "../../mod.ts";
import { randomElements, TYPED_ARRAYS, wordsOf } from "../support/elements.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

testInBothModes("a shuffle in place, on a view at an odd offset, moves bits only", async (gpu) => {
  for (const [type, Typed] of Object.entries(TYPED_ARRAYS)) {
    const values = randomElements(seeded(2), type, 2056 + 5);
    const expected = values.slice();
    for (let i = 0; i < 2056; i++) expected.set(values.subarray(3 + (i ^ 5), 4 + (i ^ 5)), 3 + i);
    using x = gpu.upload(values);
    const view = x.subarray(3, -2);
    assert.equal(tile(8).shfl_xor(view, 5, view), view);
    assert.deepEqual(wordsOf(await x.read()), wordsOf(expected), Typed.name);
  }
});

testOnGpu("signed votes, float reductions and empty arrays", async (gpu) => {
  using votes = gpu.upload(Int32Array.of(-1, 0, -(2 ** 31), -1));
  assert.deepEqual([...await tile(4).ballot(votes).read()], [13, 13, 13, 13]);
  assert.deepEqual([...await tile(4).match_any(votes).read()], [9, 2, 4, 9]);
  using x = gpu.upload(Float64Array.of(NaN, -2, 0, -0));
  assert.deepEqual([...await tile(2).reduce(x, "max").read()], [-2, -2, 0, 0]);
  assert.deepEqual([...await tile(2).reduce(x, "min").read()], [-2, -2, -0, -0]);
  assert.equal((await tile(32).exclusive_scan(x.subarray(0, 0)).read()).length, 0);
});

testOnGpu("bad sizes, lengths, masks and types throw, and change nothing", async (gpu) => {
  for (const size of [0, 3, 64, 8.5, NaN]) {
    assert.throws(() => tile(size), { name: "RangeError", message: /1, 2, 4, 8, 16, 32; got/ });
  }
  assert.throws(() => tile("8"), TypeError);
  const t = tile(8);
  using x = gpu.upload(new Float32Array(16).fill(1));
  using out = gpu.alloc("f32", 16);
  const range = (message) => ({ name: "RangeError", message });
  assert.throws(() => t.shfl(x.subarray(4), 0), range(/length 12, which is not a multiple of 8/));
  assert.throws(() => t.shfl_xor(x, 8, out), range(/mask .* from 0 to 7; got 8/));
  assert.throws(() => t.shfl_up(x, -1, out), range(/delta .* got -1/));
  assert.throws(() => t.shfl(x, 0.5, out), range(/rank .* got 0.5/));
  assert.throws(() => t.shfl(x, gpu.alloc("u32", 8), out), range(/length 8/));
  assert.throws(() => t.shfl(x, x, out), /array of u32; got f32/);
  assert.throws(() => t.ballot(x), /array of i32 or u32; got f32/);
  assert.throws(() => t.reduce(x, "mul", out), /"add", "min", "max"; got "mul"/);
  assert.throws(() => t.inclusive_scan(gpu.alloc("f16", 8)), /got f16/);
  assert.deepEqual(await out.read(), new Float32Array(16));
});
