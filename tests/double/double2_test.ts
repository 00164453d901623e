import assert from "node:assert/strict";
import { double2, kernel } from "../../mod.ts";
import { assertSameBits, bitsOf } from "../support/bits.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { edgeTuples, hardTriples, joined, patterns } from "./operands.ts";
import { expected, RELATIONS, withOneNan } from "./reference.ts";

const OPERATORS = ["add", "sub", "mul", "div"];
const [a, b] = joined([edgeTuples("f64", 2), hardTriples("f64", 1001, 10).slice(0, 2)]);
const repeated = (x, y) => a.map((_, k) => k % 2 ? y : x);

for (const name of [...OPERATORS, ...Object.keys(RELATIONS)]) {
  testInBothModes(`double2.${name} takes arrays, numbers and pairs`, async (gpu) => {
    // A view from an odd element, so that x and y count from the view's start.
    const x = gpu.upload(Float64Array.of(0, ...a)).subarray(1);
    const check = async (result, inputs) =>
      assertSameBits(await result.read(), expected(name, inputs), name, inputs);
    await check(double2[name](x, gpu.upload(b)), [a, b]);
    await check(double2[name](x, 0.1), [a, repeated(0.1, 0.1)]);
    await check(double2[name]([3, -1e-310], x), [repeated(3, -1e-310), a]);
  });
}

testInBothModes("double2.select moves bits untouched", async (gpu) => {
  const [l, r] = [11, 12].map((seed) => patterns("f64", 20_000, seed));
  const mask = seeded(13).words(l.length).map((word) => word % 2 ? word : 0);
  const chosen = (isLeft) =>
    new Float64Array(bitsOf(l).map((x, k) => isLeft(k) ? x : bitsOf(r)[k]).buffer);
  const [left, right] = [gpu.upload(l), gpu.upload(r)];
  const byMask = double2.select(gpu.upload(mask), left, right);
  assertSameBits(await byMask.read(), chosen((k) => mask[k]), "select");
  const byPair = double2.select([false, true], left, right, left);
  assertSameBits(await byPair.read(), chosen((k) => k % 2), "select");
  const scalars = double2.select(gpu.upload(Uint32Array.of(1, 1, 0, 1)), [1, 2], -0);
  assert.deepEqual([...await scalars.read()], [1, 2, -0, 2]);
});

testOnGpu("load and store reach one pair, at the alignment asked for", async (gpu) => {
  using array = gpu.upload(Float64Array.of(0, 1, 2, 3, 4));
  assert.deepEqual(await double2.load(array, 3), [3, 4]);
  double2.store(array.subarray(1), 1, [-0, 5e-324], 16);
  assert.deepEqual([...await array.read()], [0, 1, -0, 5e-324, 4]);
  assert.deepEqual(await double2.load(array, 2, 16), [-0, 5e-324]);
});

testOnGpu("bad double2 calls name the value and change nothing", async (gpu) => {
  using array = gpu.upload(Float64Array.of(0, 1, 2, 3));
  const refuses = (call, name, message) => assert.throws(call, { name, message });
  refuses(() => double2.load(array, 1, 16), "RangeError", /offset 8 .* alignment 16/);
  refuses(() => double2.store(array.subarray(1), 0, [7, 7], 16), "RangeError", /offset 8/);
  refuses(() => double2.load(array, 3), "RangeError", /elements 3 and 4.* length 4/);
  refuses(() => double2.load(array, -1), "RangeError", /index.*got -1/);
  refuses(() => double2.load(array, 0, 12), "RangeError", /power of two; got 12/);
  refuses(() => double2.store(array, 0, [7]), "TypeError", /pair.*got \[7\]/);
  refuses(() => double2.store(array, 0, [7, "8"]), "TypeError", /y must be a number; got "8"/);
  refuses(() => double2.add(array.subarray(1), 1), "RangeError", /length 3.*even/);
  refuses(() => double2.add(array, array.subarray(2), array), "RangeError", /length 2.* 4/);
  refuses(() => double2.add(gpu.alloc("f32", 4), 1), "TypeError", /f64; got f32/);
  refuses(() => double2.add(array, [1, 2, 3]), "TypeError", /got \[1, 2, 3\]/);
  refuses(() => double2.add([1, 2], 3), "TypeError", /needs a GpuArray/);
  refuses(() => double2.lt(array, 1, array), "TypeError", /u32; got f64/);
  refuses(() => double2.select(array, array, 1), "TypeError", /u32; got f64/);
  assert.deepEqual([...await array.read()], [0, 1, 2, 3]);
});

/** Runs `[WGSL for a double2 from p, q and s, expected array]` cases in one kernel. */
async function checkInKernel(gpu, cases) {
  const count = a.length / 2;
  const stores = cases.map(([code], k) => `out[${k * count}u + i] = ${code};`);
  using run = await kernel(gpu, {
    inputs: { ps: "double2", qs: "double2" },
    params: { s: "f64" },
    buffers: { out: "double2" },
    body: `let p = ps[i]; let q = qs[i];\n${stores.join("\n")}`,
  });
  using out = gpu.alloc("f64", cases.length * a.length);
  run.run(count, { ps: gpu.upload(a), qs: gpu.upload(b), s: 0.1, out });
  const results = withOneNan(await out.read());
  cases.forEach(([code, wanted], k) => {
    const actual = results.slice(k * a.length, (k + 1) * a.length);
    assertSameBits(actual, withOneNan(wanted), code, [a, b]);
  });
}

for (const name of OPERATORS) {
  testInBothModes(`double2_${name} has three forms in a kernel`, (gpu) =>
    checkInKernel(gpu, [
      [`double2_${name}(p, q)`, expected(name, [a, b])],
      [`double2_${name}_scalar(p, s)`, expected(name, [a, repeated(0.1, 0.1)])],
      [`double2_scalar_${name}(s, p)`, expected(name, [repeated(0.1, 0.1), a])],
    ]));
}

testInBothModes("double2 is built, compared and selected in a kernel", (gpu) =>
  checkInKernel(gpu, [
    ["make_double2(p.y, p.x)", a.map((_, k) => a[k ^ 1])],
    ["double2_select(bool2(false, true), p, q)", a.map((x, k) => k % 2 ? x : b[k])],
    ...Object.entries(RELATIONS).map(([name, holds]) => [
      `double2_select(double2_${name}(p, q), p, double2(s, s))`,
      a.map((x, k) => holds(x, b[k]) ? x : 0.1),
    ]),
  ]));
