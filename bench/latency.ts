// Prints what small work costs: starting up, a call, transfers, allocation and linking.
//
//   deno task bench:latency [linking] [startUp] [calls] [transfers] [allocation]

import { createGenerator, kernel, link, math } from "../mod.ts";
import { checkChoice } from "../src/core/values.ts";
import { runCold } from "./cold.ts";
import { benchBytes, gpuFor, timePerRun } from "./measure.ts";
import { ENGINES } from "./rows/random.ts";

const gpu = await gpuFor();
const { device } = gpu;
console.log(gpu.info.adapter);

function table(head: string[]): (...cells: (string | number)[]) => void {
  console.log(`\n| ${head.join(" | ")} |\n|---|${"--:|".repeat(head.length - 1)}`);
  const text = (cell: string | number) => typeof cell === "string" ? cell : +cell.toPrecision(3);
  return (...cells) => console.log(`| ${cells.map(text).join(" | ")} |`);
}

/** The least of a few timings, in milliseconds. */
async function best(work: () => unknown, tries: number = 4): Promise<number> {
  let least = Infinity;
  for (let n = 0; n < tries; n++) {
    const start = performance.now();
    await work();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

async function startUp(): Promise<void> {
  const row = table([
    "cold start (ms)",
    "import",
    "openGpu",
    "of which the driver's start",
    "first 1000 values",
    "another generator",
  ]);
  for (const engine of ENGINES) {
    const times = JSON.parse(await runCold(import.meta.resolve("./start_up.ts"), [engine]));
    row(engine, times.import, times.open, times.driver, times.first, times.second);
  }
}

/** The least that WebGPU lets a call do: one dispatch and one submit, with everything made before. */
function bareCall(buffer: GPUBuffer): () => void {
  const module = device.createShaderModule({
    code: `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
      @compute @workgroup_size(256)
      fn main(@builtin(global_invocation_id) id: vec3u) { out[id.x] = id.x; }`,
  });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const entries = [{ binding: 0, resource: { buffer } }];
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return () => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(4);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}

async function calls(): Promise<void> {
  const row = table(["1024 elements, with out", "ms a call"]);
  using x = gpu.alloc("f32", 1024), y = gpu.alloc("f32", 1024);
  using philox = createGenerator(gpu, "philox"), xorwow = createGenerator(gpu, "xorwow");
  using scale = await kernel(gpu, {
    outputs: { y: "f32" },
    params: { k: "f32" },
    body: "y[i] *= k;",
  });
  row("bare WebGPU: one dispatch, one submit", await timePerRun(gpu, bareCall(x.buffer)));
  row("philox uniform", await timePerRun(gpu, () => philox.uniform(x)));
  row("xorwow normal", await timePerRun(gpu, () => xorwow.normal(x)));
  row("math.exp", await timePerRun(gpu, () => math.exp(x, y)));
  row(
    "a kernel, with a new parameter",
    await timePerRun(gpu, () => scale.run(1024, { y, k: Math.random() })),
  );
}

async function transfers(): Promise<void> {
  const data = new Float32Array(2 ** 24).fill(1);
  const size = data.byteLength;
  const row = table([`${size / 2 ** 20} MiB (ms)`, "Lanewise", "bare WebGPU", "speed ratio"]);
  const compare = async (name: string, ours: () => unknown, bare: () => unknown) => {
    const [mine, theirs] = [await best(ours), await best(bare)];
    row(name, mine, theirs, theirs / mine);
  };
  using array = gpu.upload(data);
  const staging = device.createBuffer({
    size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  await compare("upload", () => (gpu.upload(data)[Symbol.dispose](), gpu.done()), () => {
    device.queue.writeBuffer(array.buffer, 0, data);
    device.queue.submit([]);
    return device.queue.onSubmittedWorkDone();
  });
  await compare("read", () => array.read(), async () => {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(array.buffer, 0, staging, 0, size);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ);
    staging.getMappedRange();
    staging.unmap();
  });
  staging.destroy();
}

async function allocation(): Promise<void> {
  const length = benchBytes(gpu) / 8;
  const row = table([`${4 * length / 2 ** 20} MiB of uniforms`, "ms a call"]);
  using rng = createGenerator(gpu, "philox"), out = gpu.alloc("f32", length);
  row("into one array", await timePerRun(gpu, () => rng.uniform(out)));
  row(
    "a new array, disposed each time",
    await timePerRun(gpu, () => rng.uniform(length)[Symbol.dispose]()),
  );
}

/** A function of `count` lines of formulas, branches and loops on doubles. */
function formulas(count: number): string {
  const paragraph = (n: number) => `
  let z${n} = curand_normal_double(state);
  var s${n} = spot * exp((rate - 0.5 * vol * vol) * t + vol * sqrt(t) * z${n});
  for (var k = 0u; k < steps; k++) {
    s${n} += select(0.0, s${n} - strike, s${n} > strike) / double(k + ${n}u);
  }`;
  return `fn f(state: ptr<function, curandState>, steps: u32, spot: double, strike: double,
    rate: double, vol: double, t: double) {${
    Array.from({ length: count / 5 }, (_, n) => paragraph(n)).join("")
  } }`;
}

async function linking(): Promise<void> {
  const row = table(["lines linked", "characters", "first time (ms)", "best (ms)"]);
  for (const count of [200, 2000, 20000]) {
    const source = formulas(count);
    const work = () => link(source, gpu);
    row(
      String(count),
      String(source.length),
      await best(work, 1),
      await best(work, 4 + 8000 / count),
    );
  }
}

const parts = [linking, startUp, calls, transfers, allocation];
for (const name of Deno.args) checkChoice("A part", name, parts.map((part) => part.name));
for (const part of parts) {
  if (Deno.args.length === 0 || Deno.args.includes(part.name)) await part();
}
