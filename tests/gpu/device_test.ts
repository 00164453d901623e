import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createPhilox, GpuError, math, openGpu } from "../../mod.ts";
import { ofKind, openListening } from "../support/gpus.ts";
import { hostWord } from "../support/philox.ts";

Deno.test("without turns features off, and doubles need int64 to be native", async () => {
  using bare = await openGpu({ without: ["int64", "subgroups"] });
  assert.deepEqual([bare.info.f64, bare.info.int64, bare.info.subgroups], [false, false, false]);
  assert.ok(bare.info.adapter.length > 0);
  await assert.rejects(openGpu({ without: ["f16"] }), /got "f16"/);
  await assert.rejects(openGpu({ device: {} }), /GPUDevice/);
});

Deno.test("with no adapter, the error says what to install", () => {
  const script = `navigator.gpu.requestAdapter = () => Promise.resolve(null);
    const { openGpu } = await import("${new URL("../../mod.ts", import.meta.url)}");
    await openGpu().catch((error) => console.log(error.name, error.kind, error.message));`;
  const { stdout } = spawnSync(Deno.execPath(), ["eval", script], { encoding: "utf8" });
  assert.match(stdout, /^GpuError adapter No WebGPU adapter.*mesa-vulkan-drivers/);
});

Deno.test("a caller's device outlives the Gpu, whose own buffers are freed", async () => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const first = await openGpu({ device });
  const { buffer } = first.alloc("f32", 4);
  first[Symbol.dispose]();
  assert.throws(() => first.alloc("f32", 1), /disposed/);
  const [second] = await openListening({ device });
  assert.deepEqual([...await second.upload(Int32Array.of(5)).read()], [5]);
  await assert.rejects(second.wrap(buffer, "f32").read(), ofKind("validation", /destroyed/));
  second[Symbol.dispose]();
  device.destroy();
});

Deno.test("a failure rejects every pending read and reaches onError, and later work goes on", async () => {
  const [gpu, heard] = await openListening();
  using _ = gpu;
  const [good, broken] = [gpu.upload(Float32Array.of(-1)), gpu.alloc("f32", 1)];
  broken.buffer.destroy();
  math.abs(good, broken);
  await new Promise((resolve) => setTimeout(resolve));
  assert.ok(ofKind("validation", /abs.*destroyed/s)(heard[0]), String(heard[0]));
  await Promise.all(
    [good.read(), good.read(), gpu.done()].map((wait) => assert.rejects(wait, heard[0])),
  );
  assert.deepEqual([...await math.abs(good).read()], [1]);
});

Deno.test("a failed allocation rejects with its cause, and its buffer is not used again", async () => {
  const [gpu] = await openListening();
  using _ = gpu;
  // A real shortage cannot be arranged, so this device reports one.
  const { device } = gpu;
  device.popErrorScope = () => {
    delete device.popErrorScope;
    return device.popErrorScope().then(() => ({ message: "not enough memory left" }));
  };
  const failed = gpu.alloc("f32", 1000);
  await assert.rejects(failed.read(), ofKind("memory", /4000 bytes.*not enough memory/));
  await assert.rejects(failed.read(), GpuError);
  failed[Symbol.dispose]();
  assert.deepEqual(await gpu.alloc("f32", 1000).read(), new Float32Array(1000));
});

Deno.test("a lost device rejects every later promise", async () => {
  const [gpu, heard] = await openListening();
  const array = gpu.upload(Float32Array.of(1));
  gpu.device.destroy();
  for (const wait of [() => array.read(), () => gpu.done(), () => math.abs(array).read()]) {
    await assert.rejects(wait(), ofKind("lost", /lost \(destroyed\)/));
  }
  assert.equal(heard.length, 1);
  gpu[Symbol.dispose]();
});

Deno.test("disposing a Gpu rejects its pending reads, and is no error in itself", async () => {
  const [gpu, heard] = await openListening();
  const waits = [gpu.alloc("u32", 10).read(), gpu.alloc("u32", 1000).read(), gpu.done()];
  gpu[Symbol.dispose]();
  await Promise.all(waits.map((wait) => assert.rejects(wait, ofKind("lost", /disposed/))));
  assert.deepEqual(heard, []);
});

Deno.test("two Gpus at once, with many overlapping reads, give right answers", async () => {
  const gpus = await Promise.all([openGpu(), openGpu({ without: ["int64"] })]);
  const generators = gpus.map((gpu, seed) => createPhilox(gpu, { seed }));
  const reads = Array.from({ length: 400 }, (_, n) => {
    using words = generators[n % 2].bits(3);
    return words.read();
  });
  (await Promise.all(reads)).forEach((words, n) => {
    assert.equal(words[2], hostWord(BigInt(n % 2), 3 * (n >> 1) + 2));
  });
  for (const gpu of gpus) gpu[Symbol.dispose]();
});
