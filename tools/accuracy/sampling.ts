import type { Gpu } from "../../mod.ts";
import type { FloatType } from "../math/formats.ts";
import { errorOf, type Finding, meetsBound, worseOf } from "./measure.ts";
import { type Batch, resultsOf, trialsOf } from "./trials.ts";

const BATCH_SIZE = 2 ** 14;

/** Workers that run MPFR, one for each core, started when first needed. */
export class Oracle implements Disposable {
  readonly #workers: Worker[] = [];

  /** At least `count` seeded cases. One call at a time. */
  async batches(name: string, type: FloatType, count: number): Promise<Batch[]> {
    while (this.#workers.length < navigator.hardwareConcurrency) {
      this.#workers.push(
        new Worker(new URL("batch_worker.ts", import.meta.url), { type: "module" }),
      );
    }
    const batches: Batch[] = [];
    const size = Math.min(BATCH_SIZE, Math.ceil(count / this.#workers.length));
    let next = 0;
    await Promise.all(this.#workers.map(async (worker) => {
      for (let seed; (seed = next++) * size < count;) {
        worker.postMessage({ name, type, count: size, seed });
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

/** The worst error of `math[name]` over `batches`. */
export async function sample(
  gpu: Gpu,
  name: string,
  type: FloatType,
  batches: readonly Batch[],
): Promise<Finding> {
  let worst: Finding = { error: -1, at: [], passed: true };
  const results = await Promise.all(batches.map(({ inputs }) => resultsOf(gpu, name, inputs)));
  batches.forEach((batch, k) => {
    for (const trial of trialsOf(batch, results[k])) {
      const [error, passed] = [errorOf(name, type, trial), meetsBound(name, type, trial)];
      if (passed && error <= worst.error) continue;
      worst = worseOf(worst, { error, at: batch.inputs.map((x) => x[trial.index]), passed });
    }
  });
  return worst;
}
