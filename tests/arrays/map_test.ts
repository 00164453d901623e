import assert from "node:assert/strict";
import { GpuError, map, math } from "../../mod.ts";
import { LEAST_PACKED_LENGTH } from "../../src/elementwise/submit.ts";
import { awkward, testEachType, viewOf } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { countCalls, testInBothModes, testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const oneNan = (value) => Number.isNaN(value) ? NaN : value;
const list = async (array) => [array.type, ...await array.read()];

testEachType("map compares and selects as JavaScript does, on views", async (gpu, type) => {
  const random = seeded(1);
  for (const length of [0, 2, 1025]) {
    const [a, b] = [awkward(random, type, length), awkward(random, type, length)];
    const [x, y] = [viewOf(gpu, a, 1), viewOf(gpu, b, 3)];
    const found = map("select(x, y, x < y || (x != x && i % 2 == 1))", { x, y });
    const expected = a.map((x, i) => oneNan(x < b[i] || (x !== x && i % 2) ? b[i] : x));
    assertSameBits(await found.read(), expected, "map", [a, b]);
  }
});

testInBothModes("a formula on doubles and numbers gives JavaScript's bits", async (gpu) => {
  const values = awkward(seeded(2), "f64", 500);
  const x = viewOf(gpu, values, 1);
  const text = "let h = k * 0.1; // a double, as x is\n var y = x * h; y -= 1 / k; y / 3 + sqrt(k)";
  const expected = values.map((x) => oneNan((x * (7 * 0.1) - 1 / 7) / 3 + Math.sqrt(7)));
  assertSameBits(await map(text, { x, k: 7 }, { out: x }).read(), expected, "map", [values]);
});

testOnGpu("on f32, functions and conversions are the library's", async (gpu) => {
  const random = seeded(3);
  using x = gpu.upload(new Float32Array(300).map(() => 10 ** (16 * random.unit() - 8)));
  const steps = gpu.scope(() => math.max(math.sin(x), math.fmod(math.log(x), 0.3)));
  const fused = map("max(sin(x), log(x) % 0.3)", { x });
  assertSameBits(await fused.read(), await steps.read(), "map");
  using far = gpu.upload(Float32Array.of(1e10, NaN, -3));
  assert.deepEqual(await list(map("u32(far)", { far })), ["u32", 2 ** 32 - 1, 0, 0]);
  assert.deepEqual(await list(map("clamp(far, 0, 1)", { far })), ["f32", 1, 0, 0]);
});

testOnGpu("a number takes the type of each of its places", async (gpu) => {
  const [u, d] = [gpu.upload(Uint32Array.of(7)), gpu.upload(Float64Array.of(1))];
  const big = 2 ** 24 + 1;
  const cases = [
    ["u / k + (1u << k) + (u & k)", { u, k: 2 }, {}, ["u32", 9]],
    ["f32(u / k) + 1 / k", { u, k: 2 }, {}, ["f32", 3.5]],
    ["k / 3", { u, k: 1 }, {}, ["f32", Math.fround(1 / 3)]],
    ["k / 3", { d, k: 1 }, {}, ["f64", 1 / 3]],
    ["select(0.1, 0.2, u > 9)", { u }, { type: "f64" }, ["f64", 0.1]],
    ["u32(k) + u32(j * 1.5)", { u, k: big, j: 3 }, {}, ["u32", big + 4]],
    ["k + 1", { u, k: big + 1 }, { type: "i32" }, ["i32", big + 2]],
    ["ulonglong(u) * k", { u, k: 2n ** 60n + 1n }, {}, ["u64", 7n * 2n ** 60n + 7n]],
    ["-k", { u, k: 2n ** 60n + 1n }, {}, ["i64", -(2n ** 60n) - 1n]],
    ["array(10, 20, 30)[k] + i32(step(step, 1))", { u, k: 1, step: 0.5 }, {}, ["i32", 21]],
    ["var s = 0u; for (var j = 0u; j < n; j++) { s += u; } s", { u, n: 3 }, {}, ["u32", 21]],
    ["d > k", { d, k: -Infinity }, {}, ["u32", 1]],
    ["d * -2.9", { d }, { type: "i64" }, ["i64", -2n]],
  ];
  for (const [text, operands, options, expected] of cases) {
    assert.deepEqual(await list(map(text, operands, options)), expected, text);
  }
});

testOnGpu("one element stands for all, and out may give the length", async (gpu) => {
  const length = LEAST_PACKED_LENGTH + 3;
  using x = map("i + k", { k: 1 }, { out: gpu.alloc("f64", length), type: "f64" });
  map("x / last", { x, last: x.subarray(-1) }, { out: x });
  assertSameBits(await x.read(), new Float64Array(length).map((_, i) => (i + 1) / length), "map");
  const many = Object.fromEntries([..."abcde"].map((name, k) => [name, x.subarray(k, k + 1)]));
  const sums = map("(a + b + c + d + e) * n", { ...many, n: length }, { out: x.subarray(2, 4) });
  for (const sum of await sums.read()) assert.ok(Math.abs(sum - 15) < 1e-13);
});

testOnGpu("a loop with changing numbers compiles once", async (gpu) => {
  using x = gpu.alloc("f32", 4);
  const loop = () => [1, 0.5, -3, 2 ** 20].forEach((k) => map("x + k", { x, k }, { out: x }));
  assert.equal(await countCalls(gpu.device, "createShaderModule", loop), 1);
  assert.deepEqual(await x.read(), new Float32Array(4).fill(2 ** 20 - 1.5));
});

testOnGpu("an error in the text gives its line and column", (gpu) => {
  using x = gpu.alloc("f32", 2), d = gpu.alloc("f64", 2);
  const mistakes = [
    ["x + y", 1, 5, /no value named y here; map was given i, x, d, k/],
    ["let a = x; a * d", 1, 12, /cannot mix f32 and double/],
    ["let a = x;\n  let b = a;\n b + lgo(a)", 3, 6, /did you mean log/],
    ["let a = x +; a", 1, 12, /expected/],
    ["x ? 1 : 2", 1, 3, /write select/],
    ["(x + 1", 1, 1, /never closed/],
    ["x + 1;", 1, 6, /must end in an expression/],
    ["", 1, 1, /must end in an expression/],
    ["if (x > 0) { return x; } x", 1, 14, /remove return/],
    ["x, x", 1, 4, /one value/],
    ["vec2(x, k)", 1, 1, /one number or a bool, but is vec2f/],
    ["x = 1; x", 1, 1, /cannot be changed/],
    ["i * (k * 0.5)", 1, 1, /cannot mix u32 and a number/],
    ["1 + block_reduce_add(x)", 1, 5, /in a kernel/],
    ["if (x > 1) { discard; } x", 1, 14, /write select/],
    ["i << 32", 1, 6, /below 32/],
    ["var j = i; j %= 0; j", 1, 17, /divides by 0/],
    ["1 + sign(i)", 1, 5, /u32 has no sign/],
    ["x /* open", 1, 3, /never closed/],
  ];
  for (const [text, line, column, reason] of mistakes) {
    assert.throws(() => map(text, { x, d, k: 1 }), (error) => {
      assert.ok(error instanceof GpuError, `${text}: ${error.stack}`);
      assert.match(error.message, reason);
      assert.ok(error.message.includes(`line ${line}, column ${column}:`), error.message);
      assert.deepEqual([error.location.line, error.location.column], [line, column]);
      return true;
    }, text);
  }
});

testOnGpu("bad operands throw, and change nothing", async (gpu) => {
  using x = gpu.upload(Float32Array.of(1, 2, 3)), u = gpu.alloc("u32", 3);
  const out = x;
  const mistakes = [
    [["x + y", { x, y: x.subarray(1) }], /y has length 2, but x has 3/],
    [["x", { x }, { out: x.subarray(1) }], /out has length 2, but x has 3/],
    [["x", { x: x.subarray(0, 2) }, { out: x.subarray(1) }], /partly overlaps x/],
    [["u", { u }, { out }], /out is an array of f32, but the result is u32; pass type: "f32"/],
    [["f32(u + k)", { u, k: 1.5 }, { out }], /k, which is used as u32, must be an integer .* 1.5/],
    [["f32(u + k)", { u, k: -1 }, { out }], /got -1/],
    [["x * k", { x, k: 1e39 }, { out }], /k, which is used as f32, .* 1e\+39/],
    [["k", { k: 1 }], /needs a GpuArray/],
    [["x", { x: [1] }], /x must be a GpuArray; got \[1\]/],
    [["x", x], /operands must be an object/],
    [[1, { x }], /text must be WGSL text; got 1/],
    [["x", { x }, { type: "f16" }], /type must be one of/],
    [["x", { x }, { output: x }], /cannot have "output"/],
    ...["i", "a) {", "loop", "double"].map((name) => [["x", { x, [name]: x }], /rename it/]),
  ];
  for (const [given, message] of mistakes) assert.throws(() => map(...given), message);
  assert.deepEqual([...await x.read()], [1, 2, 3]);
});

Deno.test("map takes as many arrays as the device can bind", () =>
  withDefaultLimits(async (gpu) => {
    const arrays = [..."abcdefgh"].map((name, k) => [name, gpu.upload(Int32Array.of(k, 1))]);
    const sum = (count) =>
      map([..."abcdefg"].join(" + "), Object.fromEntries(arrays.slice(0, count)));
    assert.deepEqual([...await sum(7).read()], [21, 7]);
    assert.throws(() => sum(8), /at most 7 arrays on this device; got 8/);
  }));
