import { expectedOf } from "./exact.ts";
import type { FloatType, FunctionName } from "./functions.ts";
import { inputsOf } from "./inputs.ts";

export interface BatchRequest {
  readonly name: FunctionName;
  readonly type: FloatType;
  readonly count: number;
  readonly seed: number;
}

/** Seeded arguments, and MPFR's results for them. */
export interface Batch {
  readonly inputs: ReturnType<typeof inputsOf>;
  readonly rounded: Float64Array;
  readonly residual: Float64Array;
}

export function batchOf({ name, type, count, seed }: BatchRequest): Batch {
  const inputs = inputsOf(name, type, count, seed);
  const expected = Array.from(inputs[0], (x, k) => expectedOf(name, type, x, inputs[1]?.[k]));
  return {
    inputs,
    rounded: Float64Array.from(expected, ({ rounded }) => rounded),
    residual: Float64Array.from(expected, ({ residual }) => residual),
  };
}
