// Prints the milliseconds that one engine takes to start in this process, as JSON.

import type { EngineName } from "../mod.ts";

const times: Record<string, number> = {};
let last = performance.now();
const lap = (name: string) => [times[name], last] = [performance.now() - last, performance.now()];

const { createGenerator, openGpu } = await import("../mod.ts");
lap("import");
// How long WebGPU itself takes to give an adapter and a device.
const { requestDevice } = GPUAdapter.prototype;
GPUAdapter.prototype.requestDevice = function (this: GPUAdapter, descriptor) {
  return requestDevice.call(this, descriptor).finally(() =>
    times.driver = performance.now() - last
  );
};
using gpu = await openGpu();
lap("open");
const values = await createGenerator(gpu, Deno.args[0] as EngineName).uniform(1000).read();
lap("first");
if (!(values[999] > 0)) throw new Error("The first values are not real");
await createGenerator(gpu, Deno.args[0] as EngineName).uniform(1000).read();
lap("second");
console.log(JSON.stringify(times));
