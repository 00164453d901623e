// What JavaScript lets a caller pass, though the types do not.

import assert from "node:assert/strict";
import * as lanewise from "../../mod.ts";
import { recordApart, testOnGpu } from "../support/gpus.ts";

const { cast, createPhilox, double2, HybMath, kernel, math, monteCarlo, reduce, tile } = lanewise;

testOnGpu("views of a SharedArrayBuffer are uploaded and written", async (gpu) => {
  for (const length of [3, 5000]) {
    const data = new Float32Array(new SharedArrayBuffer(4 * length + 16), 8, length);
    data.set([1, 2, 4]);
    assert.equal(await reduce.sum(gpu.upload(data)), 7);
    assert.equal(await gpu.batch(() => reduce.sum(gpu.upload(data))), 7);
  }
  const halves = new Float16Array(new SharedArrayBuffer(12), 2, 5).fill(1.5);
  assert.deepEqual([...await gpu.upload(halves).read()], [...halves]);
});

testOnGpu("every call refuses an argument past its last, and does nothing", async (gpu) => {
  using x = gpu.upload(Float32Array.of(1, 2)), rng = createPhilox(gpu);
  using k = await kernel(gpu, { outputs: { x: "f32" }, body: "x[i] = 0.0;" });
  using model = await monteCarlo(gpu, { outputs: { u: "f32" }, body: "" });
  assert.throws(() => k.run(2, { x }, { encoder: 1 }), /run takes at most 2 arguments; argument 3/);
  assert.throws(() => reduce.sum(x, { axis: 1 }), /reduce.sum takes at most 1 argument;/);
  assert.throws(() => reduce.sum(x, 0), /argument 2 is 0/);
  assert.throws(() => x.read(0, 1), /read takes no arguments/);
  assert.throws(() => math.add(x, 1, x, x), /math.add takes at most 3/);

  const { GpuError: _, LinkError: __, ...exported } = lanewise;
  const methods = ["read", "write", "subarray", "copy", "fill", "astype"];
  const array = Object.fromEntries(methods.map((name) => [name, x[name].bind(x)]));
  const owners = [
    exported,
    gpu,
    array,
    rng,
    k,
    model,
    math,
    HybMath,
    cast,
    double2,
    reduce,
    lanewise.scan,
    tile(2),
  ];
  for (const [name, call] of owners.flatMap(Object.entries)) {
    if (typeof call !== "function" || name === "dispose") continue;
    await assert.rejects(async () => await call(...Array(6), "more"), /argument 7 is "more"/, name);
  }
  assert.deepEqual([...await x.read(undefined)], [1, 2]);
});

testOnGpu("a call of one argument may still be given to an array's map", async (gpu) => {
  const arrays = [Float32Array.of(1, 2), Float32Array.of(3)].map(gpu.upload);
  assert.deepEqual(await Promise.all(arrays.map(reduce.sum)), [3, 3]);
});

/** A deep Proxy, as reactive stores make of the objects that `wraps` picks. */
function reactive(value, wraps) {
  if (typeof value !== "object" || value === null || !wraps(value)) return value;
  return new Proxy(value, { get: (...access) => reactive(Reflect.get(...access), wraps) });
}

const STORES = {
  vue: (value) => /^\[object (Object|Array)]$/.test(Object.prototype.toString.call(value)),
  svelte: (value) => [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)),
};

testOnGpu("objects held in a reactive store work", async (gpu) => {
  const k = await kernel(gpu, { outputs: { x: "f32" }, body: "x[i] += 1.0;" });
  for (const wraps of Object.values(STORES)) {
    const [work] = recordApart(gpu, () => {});
    const held = { gpu, k, work, rng: createPhilox(gpu), arrays: [gpu.alloc("f32", 2)] };
    const store = reactive(held, wraps);
    assert.notEqual(store.arrays, held.arrays);
    const [x] = store.arrays;
    store.rng.uniform(x);
    store.k.run(2, { x: math.mul(x, 0, x) });
    assert.deepEqual([...await x.read()], [1, 1]);
    for (const thing of [createPhilox(store.gpu), store.rng, store.work, x]) thing.dispose();
  }
});

testOnGpu("a Proxy that is made all the same is named as the cause", (gpu) => {
  using real = gpu.alloc("f32", 2);
  const x = new Proxy(real, {});
  const uses = [() => x.read(), () => x.buffer, () => x.dispose(), () => math.add(1, x)];
  for (const use of [...uses, () => reduce.sum(x), () => createPhilox(new Proxy(gpu, {}))]) {
    assert.throws(use, /a Proxy of a Gpu/);
  }
});
