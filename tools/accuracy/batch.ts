import type { FloatType } from "../math/formats.ts";
import { expectedOf } from "./exact.ts";
import { inputsOf } from "./inputs.ts";
import type { Batch } from "./trials.ts";

export interface BatchRequest {
  readonly name: string;
  readonly type: FloatType;
  readonly count: number;
  readonly seed: number;
}

/** Seeded arguments, and MPFR's results for them. */
export function batchOf({ name, type, count, seed }: BatchRequest): Batch {
  const inputs = inputsOf(name, type, count, seed);
  const cases = Array.from(inputs[0], (_, k) => expectedOf(name, type, inputs.map((x) => x[k])));
  const expected = cases[0].map((_, part) => ({
    rounded: Float64Array.from(cases, (each) => each[part].rounded),
    residual: Float64Array.from(cases, (each) => each[part].residual),
  }));
  return { inputs, expected };
}
