import { type Gpu, openGpu } from "../mod.ts";
import type { Row, Workload } from "./row.ts";

const opened = new Map<string, Promise<Gpu>>();

/** One Gpu for each row's options, kept for the whole run. */
export function gpuFor({ without = [], reproducible = false }: Partial<Row> = {}): Promise<Gpu> {
  const key = `${without} ${reproducible}`;
  if (!opened.has(key)) opened.set(key, openGpu({ without, reproducible }));
  return opened.get(key)!;
}

/** 1 GiB on hardware, as the CUDA programs use. A software driver gets less. */
export function benchBytes(gpu: Gpu): number {
  return Math.min(gpu.info.software ? 2 ** 22 : 2 ** 30, gpu.device.limits.maxBufferSize!);
}

const WARM_UP_MS = 60;
const BATCH_MS = 6;
const BATCHES = 3;
const LONG_TO_SHORT = 9;
const LONGEST_SLEEP_MS = 13;

/** Milliseconds a run: the best long batch less the best short one, so fixed costs cancel. */
export async function timePerRun(gpu: Gpu, run: () => unknown): Promise<number> {
  const waits: Promise<void>[] = [];
  const batch = async (count: number): Promise<number> => {
    const start = performance.now();
    const results = Array.from({ length: count }, run);
    if (results[0] instanceof Promise) await Promise.all(results);
    // Deno blocks in this call until the GPU is done, then sleeps 10 ms before the promise settles.
    // Not awaiting it keeps the GPU busy, so that its clock stays up.
    waits.push(gpu.done());
    return performance.now() - start;
  };
  await batch(1);
  // A batch must outlast its fixed cost, which is Deno's sleep if the runs are awaited.
  const fixed = Math.min(await batch(1), await batch(1), LONGEST_SLEEP_MS);
  let short = 1;
  for (let spent = 0; spent < WARM_UP_MS;) {
    const milliseconds = Math.max(0, await batch(short) - fixed);
    spent += milliseconds;
    if (milliseconds < BATCH_MS) short *= 2;
  }
  const best = { short: Infinity, long: Infinity };
  for (let n = 0; n < BATCHES; n++) {
    best.short = Math.min(best.short, await batch(short));
    best.long = Math.min(best.long, await batch(LONG_TO_SHORT * short));
  }
  await Promise.all(waits);
  return (best.long - best.short) / ((LONG_TO_SHORT - 1) * short);
}

/** Milliseconds for the quicker of two runs, after one to warm up. */
async function timeWhole(run: () => unknown): Promise<number> {
  const times = [];
  for (let n = 0; n < 3; n++) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return Math.min(...times.slice(1));
}

/** The workload's rate in billions a second, once its output has passed its check. */
export async function rateOf(gpu: Gpu, workload: Workload): Promise<number> {
  const run = () => workload.run();
  const milliseconds = await (workload.isTimedWhole ? timeWhole(run) : timePerRun(gpu, run));
  await workload.check();
  return workload.amount / milliseconds / 1e6;
}
