import { type Gpu, type GpuArray, math } from "../../mod.ts";
import type { Batch } from "./batch.ts";
import {
  type Finding,
  type FloatType,
  type FunctionName,
  meetsBound,
  ulpError,
} from "./functions.ts";

const BATCH_SIZE = 2 ** 14;

/** Workers that run MPFR, one for each core. */
export class Oracle implements Disposable {
  readonly #workers = Array.from(
    { length: navigator.hardwareConcurrency },
    () => new Worker(new URL("batch_worker.ts", import.meta.url), { type: "module" }),
  );

  /** At least `count` seeded cases. One call at a time. */
  async batches(name: FunctionName, type: FloatType, count: number): Promise<Batch[]> {
    const batches: Batch[] = [];
    let next = 0;
    await Promise.all(this.#workers.map(async (worker) => {
      for (let seed; (seed = next++) * BATCH_SIZE < count;) {
        worker.postMessage({ name, type, count: Math.min(count, BATCH_SIZE), seed });
        batches[seed] = await new Promise((resolve) =>
          worker.onmessage = ({ data }) => resolve(data)
        );
      }
    }));
    return batches;
  }

  [Symbol.dispose](): void {
    for (const worker of this.#workers) worker.terminate();
  }
}

async function resultsOf(gpu: Gpu, name: FunctionName, { inputs }: Batch) {
  using cleanup = new DisposableStack();
  const call = math[name] as (...operands: GpuArray[]) => GpuArray<FloatType>;
  const operands = inputs.map((input) => cleanup.use(gpu.upload(input)));
  return await cleanup.use(call(...operands)).read();
}

/** The worst error of `math[name]` over `batches`. */
export async function sample(
  gpu: Gpu,
  name: FunctionName,
  type: FloatType,
  batches: readonly Batch[],
): Promise<Finding> {
  let worst: Finding = { error: -1, at: [], passed: true };
  const results = await Promise.all(batches.map((batch) => resultsOf(gpu, name, batch)));
  batches.forEach(({ inputs, rounded, residual }, index) => {
    results[index].forEach((result, k) => {
      const expected = { rounded: rounded[k], residual: residual[k] };
      const error = ulpError(result, expected, type);
      const passed = meetsBound(name, type, result, expected);
      if (passed === worst.passed ? error > worst.error : !passed) {
        worst = { error, at: inputs.map((input) => input[k]), passed };
      }
    });
  });
  return worst;
}
