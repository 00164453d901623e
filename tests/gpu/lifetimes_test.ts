import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createPhilox, kernel, math, monteCarlo, openGpu } from "../../mod.ts";
import { recordApart, testOnGpu } from "../support/gpus.ts";

function isLive(array) {
  try {
    return !!array.subarray(0);
  } catch (error) {
    return !/disposed/.test(error.message);
  }
}

testOnGpu("a scope frees what it made, but for what it returns", async (gpu) => {
  using outside = gpu.upload(Float32Array.of(1, 2));
  const made = {};
  const result = gpu.scope(() => {
    for (const name of ["lost", "listed", "deep", "viewed"]) made[name] = math.add(outside, 1);
    made.rng = createPhilox(gpu);
    outside.subarray(1);
    const result = { list: [made.listed, { deep: made.deep }], view: made.viewed.subarray(1) };
    return Object.assign(result, { result, nothing: null });
  });
  const { lost, listed, deep, viewed, rng } = made;
  assert.deepEqual([lost, listed, deep, viewed, outside].map(isLive), [
    false,
    true,
    true,
    true,
    true,
  ]);
  assert.throws(() => rng.bits(1), /disposed/);
  assert.deepEqual([...await result.view.read()], [3]);
});

testOnGpu(
  "an inner scope hands its result to the outer, and one that throws keeps nothing",
  (gpu) => {
    let inner, thrown;
    gpu.scope(() => {
      inner = gpu.scope(() => gpu.alloc("f32", 1));
      assert.ok(isLive(inner));
    });
    assert.throws(() => gpu.scope(() => (thrown = gpu.alloc("f32", 1)).subarray(2)), RangeError);
    using later = gpu.alloc("f32", 1);
    assert.deepEqual([inner, thrown, later].map(isLive), [false, false, true]);
  },
);

testOnGpu("a scope may return a promise or a recording", async (gpu) => {
  const negated = () => math.neg(math.add(gpu.upload(Float32Array.of(1)), 1));
  assert.deepEqual([...await gpu.scope(() => negated().read())], [-2]);
  const [work, submit] = gpu.scope(() => recordApart(gpu, negated));
  gpu.trim();
  submit();
  work.dispose();
  assert.deepEqual([...await work.value.read()], [-2]);
});

Deno.test("dispose() does what using does, on everything", async () => {
  const gpu = await openGpu();
  const uses = [
    [gpu.alloc("f32", 1), (x) => x.read()],
    [createPhilox(gpu), (rng) => rng.bits(1)],
    [await kernel(gpu, { body: "" }), (k) => k.run(1, {})],
    [await monteCarlo(gpu, { outputs: { u: "f32" }, body: "" }), (m) => m.run({}, { paths: 1 })],
    [gpu, () => gpu.alloc("f32", 1)],
  ];
  for (const [thing, use] of uses) {
    await use(thing);
    thing.dispose();
    thing.dispose();
    thing[Symbol.dispose]();
    assert.throws(() => use(thing), /disposed/);
  }
});

Deno.test("where there is no Symbol.dispose, the symbol that bundlers use is there", () => {
  const script = `const Real = Symbol;
    const hidden = { get: (_, name) => name === "dispose" ? undefined : Real[name] };
    globalThis.Symbol = new Proxy((text) => Real(text), hidden);
    const { openGpu } = await import("${new URL("../../mod.ts", import.meta.url)}");
    const gpu = await openGpu();
    console.log([gpu, gpu.alloc("f32", 1)].map((x) => typeof x[Real.for("Symbol.dispose")]).join());`;
  const { stdout } = spawnSync(Deno.execPath(), ["eval", script], { encoding: "utf8" });
  assert.equal(stdout.trim(), "function,function");
});
