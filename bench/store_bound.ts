// Prints how fast a shader that computes nothing can fill an array: the bound on every generator.

import { contextOf } from "../src/gpu/gpu.ts";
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
      let at = ${GROUP_NUMBER} * 512u + local_index;
      if (at + 256u < arrayLength(&out)) {
        out[at] = vec4u();
        out[at + 256u] = vec4u();
      }
    }`,
}));
const groups = out.length / 4 / 256 / 2;
const step = { program, job: [], bindings: [{ buffer: out.buffer }], groups };

console.log(gpu.info.adapter);
const cleared = await timePerRun(
  gpu,
  () => context.submit("Clearing", (encoder) => encoder.clearBuffer(out.buffer)),
);
console.log(`clearBuffer, once a submit: ${(out.length / cleared / 1e6).toPrecision(3)} G words/s`);
for (const dispatches of [1, TOGETHER]) {
  const steps = Array(dispatches).fill(step);
  const milliseconds = await timePerRun(gpu, () => context.dispatchAll(steps));
  const rate = dispatches * out.length / milliseconds / 1e6;
  console.log(`${dispatches} dispatches a submit: ${rate.toPrecision(3)} G words/s`);
}
