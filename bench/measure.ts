import { type Feature, type Gpu, openGpu } from "../mod.ts";
import type { Workload } from "./row.ts";

const opened = new Map<string, Promise<Gpu>>();

/** One Gpu for each set of features, kept for the whole run. */
export function gpuWithout(without: readonly Feature[] = []): Promise<Gpu> {
  const key = without.join();
  if (!opened.has(key)) opened.set(key, openGpu({ without }));
  return opened.get(key)!;
}

/** 1 GiB on hardware, as the CUDA programs use. A software driver gets less. */
export function benchBytes(gpu: Gpu): number {
  return Math.min(gpu.info.software ? 2 ** 22 : 2 ** 30, gpu.device.limits.maxBufferSize!);
}

/** Milliseconds for `count` runs, plus a fixed cost. */
async function batch(gpu: Gpu, run: () => unknown, count: number): Promise<number> {
  const start = performance.now();
  const results = Array.from({ length: count }, run);
  if (results[0] instanceof Promise) await Promise.all(results);
  // Deno blocks in this call until the GPU is done, then sleeps 10 ms before the promise settles.
  const done = gpu.done();
  const elapsed = performance.now() - start;
  await done;
  return elapsed;
}

/** Milliseconds a run: the best long batch less the best short one, so fixed costs cancel. */
export async function timePerRun(gpu: Gpu, run: () => unknown): Promise<number> {
  await batch(gpu, run, 1);
  const short = Math.max(1, Math.min(200, Math.round(8 / await batch(gpu, run, 1))));
  const best = async (count: number) =>
    Math.min(await batch(gpu, run, count), await batch(gpu, run, count));
  return (await best(5 * short) - await best(short)) / (4 * short);
}

/** The workload's rate in billions a second, once its output has passed its check. */
export async function rateOf(gpu: Gpu, workload: Workload): Promise<number> {
  const milliseconds = await timePerRun(gpu, () => workload.run());
  await workload.check();
  return workload.amount / milliseconds / 1e6;
}
