// Prints how fast a shader that computes nothing can fill an array: the bound on every generator.

import { DeviceArray } from "../src/gpu/array.ts";
import { contextOf } from "../src/gpu/gpu.ts";
import { shader } from "../src/run/shader.ts";
import { clearStep } from "../src/run/steps.ts";
import { benchBytes, gpuFor, timePerRun } from "./measure.ts";

const TOGETHER = 8;

const zeros = shader(() => ({
  label: "zeros",
  arrays: { out: { type: "vec4u", access: "write" } },
  main: `
  let at = group * 512u + local_index;
  out[at] = vec4u();
  out[at + 256u] = vec4u();`,
}));

const gpu = await gpuFor();
const context = contextOf(gpu);
using out = DeviceArray.allocate(context, "u32", benchBytes(gpu) / 4);

console.log(gpu.info.adapter);
const cleared = await timePerRun(gpu, () => context.recorder.add(clearStep(out)));
console.log(`clearBuffer, once a submit: ${(out.length / cleared / 1e6).toPrecision(3)} G words/s`);
for (const dispatches of [1, TOGETHER]) {
  const milliseconds = await timePerRun(gpu, () =>
    gpu.batch(() => {
      for (let n = 0; n < dispatches; n++) context.dispatch(zeros(), out.length / 4 / 512, { out });
    }));
  const rate = dispatches * out.length / milliseconds / 1e6;
  console.log(`${dispatches} dispatches a submit: ${rate.toPrecision(3)} G words/s`);
}
