// Prints the seconds from the first call of each part of the library to its result, and how many of
// them went on making pipelines. Each has a Gpu of its own, so that it compiles all that it needs.
//
//   deno task bench:first-use [PATTERN]

import {
  compact,
  createGenerator,
  type Gpu,
  type GpuArray,
  math,
  monteCarlo,
  openGpu,
  reduce,
  scan,
  sort,
  tile,
} from "../mod.ts";
import { NO_SHADER_CACHE } from "./cold.ts";

const TARGET = 3;
const LENGTH = 100_000;

type Call = (x: GpuArray<"f32">, gpu: Gpu) => Promise<unknown>;

const estimate = (type: "f32" | "f64", body: string): Call => async (_, gpu) =>
  (await monteCarlo(gpu, { outputs: { price: type }, body })).run({}, { paths: 4096 });

const ENGINES = ["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937", "sobol32"] as const;

const CALLS: Record<string, Call> = {
  "math.exp": (x) => math.exp(x).read(),
  "math.exp in f64": (x) => math.exp(x.astype("f64")).read(),
  "reduce.sum": (x) => reduce.sum(x),
  "reduce.max": (x) => reduce.max(x),
  "reduce.moments": (x) => reduce.moments(x),
  "reduce.histogram": (x) => reduce.histogram(x, { min: 0, max: 100, bins: 10 }),
  "reduce.quantile": (x) => reduce.quantile(x, 0.5),
  "scan.inclusive": (x) => scan.inclusive(x).read(),
  sort: (x) => sort(x).read(),
  compact: (x) => compact(x, x),
  "a tile's sums": (x) => tile(32).reduce(x, "add").read(),
  ...Object.fromEntries(ENGINES.map((engine): [string, Call] => [
    `normals from ${engine}`,
    (_, gpu) => createGenerator(gpu, engine).normal(LENGTH).read(),
  ])),
  "a European call": estimate(
    "f32",
    "price = max(100.0 * expf(0.03 + 0.2 * curand_normal(&state)) - 100.0, 0.0);",
  ),
  "an Asian option": estimate(
    "f32",
    `var stock = 100.0;
    for (var k = 0; k < 64; k++) {
      stock *= expf(0.025 * curand_normal(&state));
      price += stock / 64.0;
    }
    price = max(price - 100.0, 0.0);`,
  ),
  "a European call in f64": estimate(
    "f64",
    "price = max(100 * exp(0.03 + 0.2 * curand_normal_double(&state)) - 100, 0);",
  ),
};

/** Counts the seconds that `device` spends making pipelines from now on. */
function timePipelines(device: Gpu["device"]): { seconds: number } {
  const [spent, create] = [{ seconds: 0 }, device.createComputePipeline.bind(device)];
  device.createComputePipeline = (descriptor) => {
    const start = performance.now();
    const pipeline = create(descriptor);
    spent.seconds += (performance.now() - start) / 1000;
    return pipeline;
  };
  return spent;
}

for (const [name, value] of Object.entries(NO_SHADER_CACHE)) Deno.env.set(name, value);

console.log(`| first call | seconds, target ${TARGET} | in pipelines |\n|---|--:|--:|`);
for (const [name, call] of Object.entries(CALLS)) {
  if (!name.match(Deno.args[0] ?? "")) continue;
  using gpu = await openGpu();
  const x = gpu.upload(Float32Array.from({ length: LENGTH }, (_, k) => k % 100));
  await gpu.done();
  const [pipelines, start] = [timePipelines(gpu.device), performance.now()];
  await call(x, gpu);
  const seconds = (performance.now() - start) / 1000;
  const total = `${seconds.toFixed(1)}${seconds > TARGET ? " (missed)" : ""}`;
  console.log(`| ${name} | ${total} | ${pipelines.seconds.toFixed(1)} |`);
}
