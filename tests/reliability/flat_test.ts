import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { cast, createGenerator, kernel, math, openGpu, reduce, tile } from "../../mod.ts";
import { seeded } from "../support/seeded.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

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
    }
    await gpu.done();
    collectGarbage();
    await new Promise((resolve) => setTimeout(resolve));
    collectGarbage();
    return { ...counts, ...Deno.memoryUsage() };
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
  assert.ok(late.rss - warm.rss < 2 ** 26, `resident ${warm.rss}, then ${late.rss}`);
});
