import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { monteCarlo, openGpu } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { Pace } from "../../src/monte_carlo/pace.ts";
import { testOnGpu } from "../support/gpus.ts";

const NORMAL = {
  params: { cut: "f32" },
  outputs: { z: "f32", beyond: "f32" },
  body: "z = curand_normal(&state); beyond = f32(z > cut);",
};

testOnGpu("targetError stops soon after it is met, whatever the timing", async (gpu) => {
  using model = await monteCarlo(gpu, NORMAL);
  const options = { paths: 2 ** 53, targetError: { z: 2e-3, beyond: 1 } };
  const early = await model.run({ cut: 0 }, options);
  assert.ok(early.outputs.z.standardError <= 2e-3 && early.paths < 1.1 * 250000, `${early.paths}`);
  assert.deepEqual(await model.run({ cut: 0 }, { ...options, onProgress: () => sleep(30) }), early);
  assert.deepEqual(await model.run({ cut: 0 }, { paths: early.paths }), early);
  assert.equal((await model.run({ cut: 0 }, { ...options, paths: 30001 })).paths, 30001);
  const never = await model.run({ cut: 99 }, { paths: 2e6, targetError: { beyond: 1e-5 } });
  assert.ok(never.paths === 2e6, "an event that has not happened yet gives no error bar");
});

testOnGpu("progress is a true estimate of the paths so far, and a signal cancels", async (gpu) => {
  using model = await monteCarlo(gpu, NORMAL);
  const controller = new AbortController();
  const { signal } = controller;
  const seen = [];
  const onProgress = (estimate) =>
    seen.push(estimate) === 2 && controller.abort(new Error("enough"));
  await assert.rejects(model.run({ cut: 1 }, { paths: 2n ** 53n, signal, onProgress }), /enough/);
  assert.ok(seen.length === 2 && seen[0].paths < seen[1].paths);
  await assert.rejects(model.run({ cut: 1 }, { paths: 1, signal, onProgress }), /enough/);
  assert.equal(seen.length, 2);
  const again = await model.run({ cut: 1 }, { paths: seen[1].paths, onProgress });
  assert.deepEqual([again, seen.at(-1)], [seen[1], seen[1]]);
  const timeout = AbortSignal.timeout(50);
  await assert.rejects(model.run({ cut: 1 }, { paths: 2 ** 53, signal: timeout }), {
    name: "TimeoutError",
  });
});

Deno.test("a repeated run compiles nothing, and more paths take no more memory", async () => {
  using gpu = await openGpu();
  using model = await monteCarlo(gpu, NORMAL);
  await model.run({ cut: 0 }, { paths: 10 });
  const made = [];
  for (const method of ["createShaderModule", "createComputePipeline", "createBuffer"]) {
    const original = gpu.device[method].bind(gpu.device);
    gpu.device[method] = (descriptor) => made.push(method) && original(descriptor);
  }
  await model.run({ cut: 2 }, { paths: 2 ** 21, seed: 5 });
  assert.deepEqual(made, []);
});

Deno.test("a model that outruns a driver's loop limit gets an error, not a wrong answer", async () => {
  using gpu = await openGpu({ onError() {} });
  using model = await monteCarlo(gpu, {
    params: { steps: "u32", slow: "u32" },
    outputs: { count: "f32" },
    body: `let own = select(1u, steps, path.lo == slow);
      for (var k = 0u; k < own; k++) { count += ceil(curand_uniform(&state)); }`,
  });
  const total = async (steps) =>
    1024 * (await model.run({ steps, slow: 300 }, { paths: 1024 })).outputs.count.mean;
  if (contextOf(gpu).target.cutsLoopsShort) await assert.rejects(total(70000), { kind: "loop" });
  else assert.equal(await total(70000), 71023);
  assert.equal(await total(60000), 61023);
});

Deno.test("on simulated GPUs, dispatches stay under 100 ms and the GPU stays busy", () => {
  const gpus = [
    { waitMs: 11, blockMs: 0.02, blocksAtOnce: 1000 },
    { waitMs: 11, blockMs: 60, blocksAtOnce: 1000 },
    { waitMs: 11, blockMs: 3, blocksAtOnce: 2 },
    { waitMs: 0.5, blockMs: 20, blocksAtOnce: 8 },
    { waitMs: 100, blockMs: 0.1, blocksAtOnce: 50 },
    { waitMs: 100, blockMs: 60, blocksAtOnce: 1000 },
  ];
  for (const { waitMs, blockMs, blocksAtOnce } of gpus) {
    const pace = new Pace(32000);
    let share = 0;
    for (let round = 0; round < 60; round++) {
      const { dispatchBlocks, roundBlocks } = pace.plan();
      const dispatchMs = blockMs * Math.ceil(dispatchBlocks / blocksAtOnce);
      assert.ok(dispatchMs <= Math.max(50, 2 * blockMs), `${dispatchMs}`);
      const compileMs = round === 0 ? 2000 : 0;
      const elapsed = compileMs + waitMs + dispatchMs * roundBlocks / dispatchBlocks;
      pace.record(roundBlocks, elapsed);
      if (pace.needsWait) pace.recordWait(waitMs);
      share = roundBlocks / elapsed / (blocksAtOnce / blockMs);
    }
    assert.ok(share > 0.5, `${share} of the rate, with blocks of ${blockMs} ms`);
  }
});
