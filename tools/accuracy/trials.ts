// Running a function on known cases. Nothing here needs MPFR.

import { type Gpu, type GpuArray, math } from "../../mod.ts";
import type { Column } from "./inputs.ts";
import type { Trial } from "./measure.ts";

/** A column for each argument, and the exact values of each result. */
export interface Batch {
  readonly inputs: readonly Column[];
  readonly expected: readonly { rounded: ArrayLike<number>; residual: ArrayLike<number> }[];
}

/** Calls `math[name]`, and gives its one or two arrays. */
export function called(name: string, ...operands: unknown[]): GpuArray<"f32" | "f64" | "i32">[] {
  const call = math[name as "exp"] as (...operands: unknown[]) => GpuArray<"f32">;
  return [call(...operands)].flat();
}

/** Each result of `math[name]` on `inputs`. */
export async function resultsOf(gpu: Gpu, name: string, inputs: readonly Column[]) {
  using cleanup = new DisposableStack();
  const results = called(name, ...inputs.map((input) => cleanup.use(gpu.upload(input))));
  return await Promise.all(results.map((result) => cleanup.use(result).read()));
}

/** Each of `results` beside its exact value, and the index of its case. */
export function* trialsOf(
  { inputs, expected }: Batch,
  results: readonly ArrayLike<number>[],
): Generator<Trial & { index: number }> {
  for (const [part, { rounded, residual }] of expected.entries()) {
    for (let index = 0; index < rounded.length; index++) {
      const [x, actual] = [inputs[0][index], results[part][index]];
      yield { index, x, actual, rounded: rounded[index], residual: residual[index] };
    }
  }
}
