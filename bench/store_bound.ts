// Prints how fast a shader that computes nothing can fill an array: the bound on every generator.

import { contextOf } from "../src/gpu/gpu.ts";
import { MAX_JOB_BYTES } from "../src/gpu/jobs.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../src/gpu/program.ts";
import { benchBytes, gpuWithout, timePerRun } from "./measure.ts";

const TOGETHER = 8;

const gpu = await gpuWithout();
const context = contextOf(gpu);
using out = gpu.alloc("u32", benchBytes(gpu) / 4);
const program = context.program("zeros", () => ({
  access: ["read_write"],
  source: `
    @group(0) @binding(1) var<storage, read_write> out: array<vec4u>;
    @compute @workgroup_size(256) fn main(${THREAD_BUILTINS}) {
      let threads = grid.x * grid.y * 256u;
      for (var i = ${GROUP_NUMBER} * 256u + local_index; i < arrayLength(&out); i += threads) {
        out[i] = vec4u();
      }
    }`,
}));
const groups = out.length / 4 / 256 / 2;
const uniform = gpu.device.createBuffer({ size: MAX_JOB_BYTES, usage: GPUBufferUsage.UNIFORM });
const bindings = [{ buffer: uniform }, { buffer: uniform }, { buffer: out.buffer }];

console.log(gpu.info.adapter);
for (const dispatches of [1, TOGETHER]) {
  const milliseconds = await timePerRun(gpu, () =>
    context.submit("Storing zeros", (encoder) => {
      for (let n = 0; n < dispatches; n++) program.encode(encoder, bindings, 0, groups);
    }));
  const rate = dispatches * out.length / milliseconds / 1e6;
  console.log(`${dispatches} dispatches a submit: ${rate.toPrecision(3)} G words/s`);
}
