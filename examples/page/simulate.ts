import {
  type Estimate,
  type Gpu,
  type GpuArray,
  mergeEstimates,
  monteCarlo,
  reduce,
} from "../../mod.ts";
import type { Point } from "./charts.ts";

const KEPT_SAMPLES = 2 ** 16;
const BINS = 60;
const FIRST_STAGE = 2 ** 12;

/** Hears of a run as it goes. */
export interface Watcher {
  onPoint(point: Point, pathsPerSecond: number): void;
  onHistogram(counts: Uint32Array, min: number, max: number, samples: number): void;
}

async function reportHistogram(samples: GpuArray<"f32">, watcher: Watcher): Promise<void> {
  const [least, most] = await Promise.all([reduce.min(samples), reduce.max(samples)]);
  const margin = least < most ? 0 : Math.abs(least) || 1;
  const [min, max] = [least - margin, most + margin];
  const counts = await reduce.histogram(samples, { min, max, bins: BINS });
  watcher.onHistogram(counts, min, max, samples.length);
}

interface Settings {
  readonly paths: number;
  readonly seed: bigint;
  readonly signal: AbortSignal;
}

function compile(gpu: Gpu, model: string) {
  return monteCarlo(gpu, {
    buffers: { kept_samples: "f32" },
    outputs: { sample_value: "f32" },
    helpers: model,
    body: `
      sample_value = sample(&state);
      if (path < arrayLength(&kept_samples)) { kept_samples[path] = sample_value; }`,
  });
}

async function runInStages(
  simulation: Awaited<ReturnType<typeof compile>>,
  kept: GpuArray<"f32">,
  { paths, seed, signal }: Settings,
  watcher: Watcher,
): Promise<void> {
  const values = { kept_samples: kept };
  // Stages that double give points all along a logarithmic axis, however fast the GPU is.
  const stages: Estimate<"sample_value">[] = [];
  for (let done = 0; done < paths;) {
    const end = Math.min(paths, Math.max(FIRST_STAGE, 2 * done));
    const start = performance.now();
    const onProgress = (stage: Estimate<"sample_value">): void => {
      const all = mergeEstimates([...stages, stage]);
      const rate = 1000 * stage.paths / Math.max(0.1, performance.now() - start);
      watcher.onPoint({ paths: all.paths, ...all.outputs.sample_value }, rate);
    };
    stages.push(
      await simulation.run(values, {
        firstPath: done,
        paths: end - done,
        seed,
        signal,
        onProgress,
      }),
    );
    if (end <= kept.length) await reportHistogram(kept.subarray(0, end), watcher);
    done = end;
  }
}

/** Estimates the mean of the function `sample`, which the WGSL `model` declares. */
export async function simulate(
  gpu: Gpu,
  model: string,
  settings: Settings,
  watcher: Watcher,
): Promise<void> {
  const simulation = await compile(gpu, model);
  const kept = gpu.alloc("f32", Math.min(settings.paths, KEPT_SAMPLES));
  // Safari has no `using`.
  try {
    await runInStages(simulation, kept, settings, watcher);
  } finally {
    kept.dispose();
    simulation.dispose();
  }
}
