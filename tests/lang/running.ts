// Shared by the language's tests, which also run in Chromium and so use little of `assert`.

import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";

/** Runs `body` on `count` threads with a buffer `out` of `length` elements, and gives them. */
export async function outputOf(gpu, type, length, body, { count = 1, values = {}, ...spec } = {}) {
  using run = await kernel(gpu, { buffers: { out: type }, body, ...spec });
  using out = gpu.alloc(type, length);
  run.run(count, { out, ...values });
  return [...await out.read()];
}

/** Runs the linked `code` on `groups` workgroups, with `length` words at binding 0, and gives them. */
export async function outputOfLinked(gpu, code, length, groups = 1) {
  const { device } = gpu;
  using out = gpu.alloc("u32", length);
  device.pushErrorScope("validation");
  const pipeline = device.createComputePipeline({
    layout: "auto",
    compute: { module: device.createShaderModule({ code }) },
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const entries = [{ binding: 0, resource: { buffer: out.buffer, offset: out.byteOffset } }];
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(groups);
  pass.end();
  device.queue.submit([encoder.finish()]);
  assert.equal((await device.popErrorScope())?.message, undefined);
  return [...await out.read()];
}

export const OUT = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;";

/** Checks each `[expression, expected]`, all in one kernel, where `i` is 0. */
export async function checkExpressions(gpu, type, cases, { before = "", ...spec } = {}) {
  const body = before + cases.map(([text], k) => `\nout[${k}] = ${text};`).join("");
  const found = await outputOf(gpu, type, cases.length, body, spec);
  cases.forEach(([text, expected], k) =>
    assert.equal(found[k], expected, `${text} is ${found[k]}`)
  );
}

/** The error that `work` throws. */
export async function errorOf(work) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  assert.fail(`Nothing was refused: ${work}`);
}

/** The warnings that `work` prints. */
export async function warningsOf(work) {
  const [warn, warnings] = [console.warn, []];
  console.warn = (text) => warnings.push(text);
  try {
    await work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}
