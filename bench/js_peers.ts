// Prints Philox's rates beside those of two JavaScript libraries, each at its best size.
//
//   deno task bench:js

// deno-lint-ignore-file no-import-prefix
import * as jax from "npm:@jax-js/jax@0.1.25";
import { randf } from "npm:@typegpu/noise@0.12.0";
import { tgpu } from "npm:typegpu@0.12.5";
import { createPhilox, type Gpu, openGpu } from "../mod.ts";
import { benchBytes, rateOf } from "./measure.ts";
import { PORTABLE, type Workload } from "./row.ts";
import { checkMoments } from "./rows/random.ts";

const MOMENTS = { uniform: { mean: 1 / 2, variance: 1 / 12 }, normal: { mean: 0, variance: 1 } };
type Distribution = keyof typeof MOMENTS;

/** One way to make `length` f32 values. `cleanup` disposes what is added to it. */
type Maker = (
  gpu: Gpu,
  distribution: Distribution,
  length: number,
  cleanup: DisposableStack,
) => Workload;

const lanewise: Maker = (gpu, distribution, length, cleanup) => {
  const out = cleanup.use(gpu.alloc("f32", length));
  const rng = cleanup.use(createPhilox(gpu));
  return {
    amount: length,
    run: () => rng[distribution](out),
    check: () => checkMoments(out, MOMENTS[distribution]),
  };
};

/** The package has only routines, so this is our kernel: a thread seeds once for `stores` vec4s. */
const typegpu = (stores: number): Maker => (gpu, distribution, length, cleanup) => {
  const draw = distribution === "uniform" ? "sample()" : "normal(0.0, 1.0)";
  const store = (k: number) => `out[first + ${256 * k}u] = vec4f(${new Array(4).fill(draw)});`;
  const code = tgpu.resolve({
    externals: { seed: randf.seed2, sample: randf.sample, normal: randf.normal },
    template: `
      @group(0) @binding(0) var<storage, read_write> out: array<vec4f>;
      @compute @workgroup_size(256)
      fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
        seed(vec2f(f32(group.x), f32(thread)));
        let first = group.x * ${256 * stores}u + thread;
        ${Array.from({ length: stores }, (_, k) => store(k)).join("\n")}
      }`,
  });
  const { device } = gpu;
  const out = cleanup.use(gpu.alloc("f32", length));
  const compute = { module: device.createShaderModule({ code }) };
  const pipeline = device.createComputePipeline({ layout: "auto", compute });
  const bindings = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [{ binding: 0, resource: { buffer: out.buffer } }],
  });
  return {
    amount: length,
    run() {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(length / (1024 * stores));
      pass.end();
      device.queue.submit([encoder.finish()]);
    },
    check: () => checkMoments(out, MOMENTS[distribution]),
  };
};

/** It cannot fill an array that exists, so each call makes one. */
const jaxJs = (withJit: boolean): Maker => (gpu, distribution, length, cleanup) => {
  const plain = (key: jax.Array) => jax.random[distribution](key, [length]);
  const jitted = jax.jit(plain);
  const draw = withJit ? jitted : plain;
  const key = jax.random.key(7);
  let latest: jax.Array | undefined;
  cleanup.defer(() => [latest, key, jitted].forEach((each) => each?.dispose()));
  return {
    amount: length,
    run() {
      latest?.dispose();
      latest = draw(key.ref);
      // Its arrays are lazy: asking for the buffer submits the work.
      latest.ref.gpuBufferSync();
    },
    check: () => checkMoments(gpu.wrap(latest!.ref.gpuBufferSync(), "f32"), MOMENTS[distribution]),
  };
};

/** The best rate of any of `makers` at any of `lengths`, and that size. */
async function best(gpu: Gpu, makers: Maker[], distribution: Distribution, lengths: number[]) {
  let found = { rate: 0, length: 0 };
  for (const make of makers) {
    for (const length of lengths) {
      using cleanup = new DisposableStack();
      const rate = await rateOf(gpu, make(gpu, distribution, length, cleanup));
      if (rate > found.rate) found = { rate, length };
    }
  }
  return found;
}

await jax.init("webgpu");
jax.defaultDevice("webgpu");
using native = await openGpu();
using portable = await openGpu({ without: PORTABLE });
using jaxGpu = await openGpu({ device: jax.getWebGPUDevice() });

const fractions = (...divisors: number[]) => divisors.map((by) => benchBytes(native) / 4 / by);
const large = fractions(16, 4, 1);
const libraries: [name: string, gpu: Gpu, makers: Maker[], lengths: number[]][] = [
  ["Lanewise, Philox", native, [lanewise], large],
  ["Lanewise, Philox without f64 and int64", portable, [lanewise], large],
  ["@typegpu/noise 0.12.0, its default generator", native, [typegpu(8), typegpu(16)], large],
  // It reuses buffers of up to 64 MiB, and is much slower where each call needs a fresh one.
  ["jax-js 0.1.25, Threefry", jaxGpu, [jaxJs(true), jaxJs(false)], fractions(32, 16, 8, 4)],
];

console.log(`${native.info.adapter}\n`);
console.log("| G values/s | uniform f32 | at size | normal f32 | at size |\n|---|--:|--:|--:|--:|");
for (const [name, gpu, makers, lengths] of libraries) {
  const cells = [];
  for (const distribution of ["uniform", "normal"] as const) {
    try {
      const { rate, length } = await best(gpu, makers, distribution, lengths);
      cells.push(rate.toPrecision(3), `2^${Math.log2(length)}`);
    } catch (error) {
      cells.push(`failed: ${(error as Error).message}`, "");
      Deno.exitCode = 1;
    }
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
