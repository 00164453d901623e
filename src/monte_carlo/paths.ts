// Dispatches of a model's shader.

import { DeviceArray } from "../gpu/array.ts";
import { checkArrays, type Passed } from "../kernel/arrays.ts";
import { checkOptions } from "../core/values.ts";
import { partOf, type Span } from "../run/spans.ts";
import { clearStep } from "../run/steps.ts";
import type { PathRange } from "./estimate_types.ts";
import { GRANULE } from "./layout.ts";
import type { Model } from "./model.ts";
import { withStem } from "./model.wgsl.ts";
import { type Sampling, sobolTable } from "./samplers.ts";

/** Stored rows take at most this much at once, and are at most this many. */
const MAX_STORED_BYTES = 2 ** 28;
const MAX_STORED_PATHS = 2 ** 23;

/** What a model runs with. */
export interface Inputs {
  readonly seed: bigint;
  readonly sampling: Sampling;
  readonly params: Readonly<Record<string, Uint32Array>>;
  /** The caller's arrays. */
  readonly arrays: readonly Passed[];
}

/** The caller's `values`, checked. */
export function checkValues(
  model: Model,
  values: Record<string, unknown>,
): Pick<Inputs, "params" | "arrays"> {
  const { context, signature, buffers } = model;
  checkOptions(
    "A model's values",
    values,
    [...buffers, ...signature.params].map(({ name }) => name),
  );
  return {
    params: signature.encodeParams(values),
    arrays: checkArrays(context, buffers, values, 0),
  };
}

/** Empty tallies for the model to add to. The caller disposes them. */
export function newTallies({ context, tallies }: Model): DeviceArray<"tally">[] {
  return tallies.map(([, bins]) => DeviceArray.allocate(context, "tally", bins, { zeroed: true }));
}

/** Some paths, of which the first lies `begin` past `base`, a multiple of the block. */
export interface Stretch {
  readonly base: number;
  readonly begin: number;
  readonly end: number;
}

/** Cuts a range into stretches of at most `blocks` blocks of `blockPaths`. */
export function* stretchesOf(
  [begin, end]: PathRange,
  blockPaths: number,
  blocks: number,
): Generator<Stretch> {
  const stride = blocks * blockPaths;
  for (let base = begin - begin % blockPaths; base < end; base += stride) {
    yield { base, begin: Math.max(0, begin - base), end: Math.min(stride, end - base) };
  }
}

/** Runs a stretch. `own` has the shader's `records`, and what says how it is to write them. */
export function dispatchPaths(
  model: Model,
  { seed, sampling, params, arrays }: Inputs,
  tallies: readonly DeviceArray<"tally">[],
  { base, begin, end }: Stretch,
  own: { records: Span; faults: Span; dispatch: number; stored_groups: number },
): void {
  const { context, signature, signatureCode, text: { stem } } = model;
  const { pipeline, shader, block, uses } = model.under(sampling.kind);
  const sobol = [sampling.dimensions, Math.log2(sampling.replicates)];
  const directions = sampling.kind === "sobol" &&
    context.table(sobolTable, sampling.dimensions).span;
  const values = {
    ...params,
    ...withStem(stem, { seed, base: BigInt(base), begin, end, sobol, directions, ...own }),
  };
  const added = tallies.map((array, at) => ({ slot: signature.arrays[arrays.length + at], array }));
  signatureCode.bindArrays(values, [...arrays, ...added], uses, Infinity);
  context.dispatch(pipeline ?? shader, Math.ceil(end / block.paths), values);
}

/** The most granules whose rows are stored at once. */
export function maxStoredGranules({ context, row }: Model): number {
  const fitting = Math.min(MAX_STORED_BYTES, context.maxBindingBytes) / (4 * row.words);
  return Math.floor(Math.min(fitting, MAX_STORED_PATHS) / GRANULE);
}

/** The rows of a stretch, from its base, until the caller's batch ends. */
export function storedRows(
  model: Model,
  inputs: Inputs,
  tallies: readonly DeviceArray<"tally">[],
  stretch: Stretch,
): Span {
  const { context: { recorder }, row } = model;
  // A few sizes serve all stretches, so the pool can reuse them.
  const granules = Math.min(
    maxStoredGranules(model),
    4 ** Math.ceil(Math.log2(Math.ceil(stretch.end / GRANULE)) / 2),
  );
  const records = partOf(
    recorder.temporary(4 * row.words * GRANULE * granules),
    0,
    4 * row.words * stretch.end,
  );
  if (row.arrays.length > 0) recorder.add(clearStep(records));
  dispatchPaths(model, inputs, tallies, stretch, {
    records,
    faults: recorder.temporary(4),
    dispatch: 0,
    stored_groups: 2 ** 32 - 1,
  });
  return records;
}
