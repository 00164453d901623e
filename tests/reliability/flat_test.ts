import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { cast, createGenerator, kernel, map, math, openGpu, reduce, tile } from "../../mod.ts";
import { seeded } from "../support/seeded.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/**
 * WebGPU's encoders, passes and bind groups hold native memory until a full collection, and the C
 * allocator keeps its peak. A busy machine puts collections off, so these tests make their own at
 * fixed times: only what is really kept can then grow.
 */
async function settledMemory() {
  collectGarbage();
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  const { heapUsed, heapTotal, rss } = Deno.memoryUsage();
  return { heapUsed, native: rss - heapTotal };
}

/** Counts the device's live buffers, and all the buffers and shaders that it has made. */
function watch(device) {
  const counts = { buffers: 0, allocations: 0, shaders: 0 };
  const { createBuffer, createShaderModule } = device;
  device.createShaderModule = (
    ...args
  ) => (counts.shaders++, createShaderModule.apply(device, args));
  device.createBuffer = (...args) => {
    const buffer = createBuffer.apply(device, args);
    buffer.destroy = () => (counts.buffers--, GPUBuffer.prototype.destroy.call(buffer));
    counts.buffers++;
    counts.allocations++;
    return buffer;
  };
  return counts;
}

Deno.test("a repeated call with out compiles and allocates nothing", async () => {
  using gpu = await openGpu();
  const counts = watch(gpu.device);
  using x = gpu.alloc("f32", 1024), y = gpu.alloc("f32", 1024), words = gpu.alloc("u32", 1024);
  using scale = await kernel(gpu, {
    outputs: { y: "f32" },
    params: { k: "f32" },
    body: "y[i] *= k;",
  });
  const generators = ["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937", "sobol32", "sobol64"]
    .map((engine) => createGenerator(gpu, engine));
  const round = (n) => {
    for (const rng of generators) rng.normal(x, { mean: n, stddev: n });
    generators[0].poisson(words, { lambda: 4 });
    math.add(x, n, y);
    cast.float2uint_rz(y, words);
    tile(8).shfl_down(x, n, y);
    scale.run(1024, { y, k: n });
  };
  round(1);
  const first = { ...counts };
  assert.ok(first.shaders > generators.length && first.allocations > generators.length);
  for (let n = 2; n < 9; n++) round(n);
  assert.deepEqual(counts, first);
  await gpu.done();
});

Deno.test("after 10000 rounds of allocate, compute and dispose, nothing has grown", async () => {
  using gpu = await openGpu();
  const counts = watch(gpu.device);
  using twice = await kernel(gpu, { outputs: { x: "f32" }, body: "x[i] *= 2.0;" });
  const random = seeded(1);
  const rounds = async (count) => {
    for (let round = 1; round <= count; round++) {
      const length = 1 + random.below(3000);
      using rng = createGenerator(gpu, "philox", { seed: round });
      using _counts = rng.poisson(length, { lambda: 1 + random.unit() });
      using u = rng.uniform(length);
      using x = math.add(u, 1);
      twice.run(length - 1, { x: x.subarray(1) });
      if (round % 100 === 0) assert.ok(await reduce.min(x) > 1 && await reduce.max(x) <= 4);
      if (round % 500 === 0) collectGarbage();
    }
    await gpu.done();
    return { ...counts, ...await settledMemory() };
  };
  const warm = await rounds(2000);
  const late = await rounds(10000);
  assert.equal(late.shaders, warm.shaders);
  assert.ok(
    late.buffers <= warm.buffers && late.buffers < 50,
    `${warm.buffers}, then ${late.buffers} buffers`,
  );
  assert.ok(
    late.heapUsed - warm.heapUsed < 2 ** 21,
    `heap ${warm.heapUsed}, then ${late.heapUsed}`,
  );
  assert.ok(late.native - warm.native < 2 ** 25, `native ${warm.native}, then ${late.native}`);
});

Deno.test("frames of recorded work that is never awaited keep nothing", async () => {
  using gpu = await openGpu();
  const counts = watch(gpu.device);
  using count = await kernel(gpu, {
    outputs: { x: "u32" },
    params: { steps: "u32" },
    body: "for (var k = 0u; k < steps; k++) { x[i] += 1u; }",
  });
  using x = gpu.alloc("u32", 8);
  const frames = async (length) => {
    for (let frame = 1; frame <= length; frame++) {
      const encoder = gpu.device.createCommandEncoder();
      using _work = gpu.record(encoder, () => count.run(8, { x, steps: 2 }));
      gpu.device.queue.submit([encoder.finish()]);
      if (frame % 25 === 0) await new Promise((resolve) => setTimeout(resolve));
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
    return { ...counts, ...await settledMemory() };
  };
  const [warm, late] = [await frames(500), await frames(2000)];
  assert.ok(late.buffers < 100, `${late.buffers} buffers`);
  assert.ok(late.heapUsed - warm.heapUsed < 2 ** 20, `${warm.heapUsed}, then ${late.heapUsed}`);
  assert.deepEqual(await x.read(), new Uint32Array(8).fill(5000));
});

Deno.test("thousands of texts for map keep only the latest, and their shaders", async () => {
  using gpu = await openGpu();
  const counts = watch(gpu.device);
  using x = gpu.alloc("u32", 1);
  const addOne = () => map("x + 1", { x }, { out: x });
  // An empty array has its text understood, and spares the driver a compile.
  const texts = (first, count) => {
    for (let n = first; n < first + count; n++) {
      map(`let v${n} = none + ${n}; v${n} * k${n}`, { none: x.subarray(1), [`k${n}`]: n })
        .dispose();
    }
    return settledMemory();
  };
  addOne();
  const [warm, late] = [await texts(0, 500), await texts(500, 2000)];
  assert.ok(late.heapUsed - warm.heapUsed < 2 ** 21, `${warm.heapUsed}, then ${late.heapUsed}`);
  assert.deepEqual([...await addOne().read(), counts.shaders], [2, 2]);
});

Deno.test("disposed kernels are freed though nobody asks for a collection", () => {
  const script = `
    const { kernel, openGpu } = await import("${new URL("../../mod.ts", import.meta.url)}");
    using gpu = await openGpu();
    const y = gpu.alloc("f32", 4);
    const resident = [];
    for (let n = 1; n <= 200; n++) {
      using k = await kernel(gpu, { outputs: { y: "f32" }, body: \`y[i] = sinf(y[i] + \${n}.0);\` });
      k.run(4, { y });
      if (n % 10 === 0) resident.push(await gpu.done().then(() => Deno.memoryUsage().rss));
    }
    console.log(JSON.stringify(resident));`;
  // A driver that finds a shader in its cache keeps far less of it.
  const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: "true" };
  const { stdout } = spawnSync(Deno.execPath(), ["eval", script], { encoding: "utf8", env });
  const resident = JSON.parse(stdout);
  // Kept, the last 120 kernels take over 100 MB on Mesa.
  assert.ok(resident.at(-1) - resident[7] < 48 * 2 ** 20, stdout);
});
