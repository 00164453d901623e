import { OUTPUT_LIMIT_POWER } from "../../wgsl/paths.wgsl.ts";
import type { Passed } from "../kernel/arrays.ts";
import type { Dyadic } from "../parallel/dyadic.ts";
import { addRecords, recordLength, totalsBytes, totalsOf } from "../parallel/exact_adder.ts";
import { partOf } from "../run/spans.ts";
import { MAX_ROUND_DISPATCHES } from "./layout.ts";
import type { CompiledModel } from "./model.ts";
import { type Model, withStem } from "./model.wgsl.ts";
import type { PathRange } from "./types.ts";

/** This also keeps a path's place in its dispatch within a word. */
const MAX_RECORD_BYTES = 2 ** 24;

/** What a model runs with. */
export interface Inputs {
  readonly seed: bigint;
  readonly params: Readonly<Record<string, Uint32Array>>;
  readonly arrays: readonly Passed[];
}

/** The most blocks that one dispatch of `model` can take. */
export function maxDispatchBlocks({ outputs }: Model): number {
  return Math.floor(MAX_RECORD_BYTES / (8 * recordLength(outputs.length)));
}

/** `faults` has, for each output, the complement of the first offset from `base` at which it is unfit. */
function faultError({ outputs }: Model, base: number, faults: Uint32Array): RangeError {
  const first = Math.max(...faults);
  const { name, type } = outputs[faults.indexOf(first)];
  const path = base + (~first >>> 0);
  const rule = type === "f64" ? ` and below 2^${OUTPUT_LIMIT_POWER} in size` : "";
  return new RangeError(
    `Every output must be finite${rule}, but ${name} is not on path ${path}. ` +
      `To run just that path, pass { firstPath: ${path}, paths: 1 }`,
  );
}

/**
 * Runs a range of paths in dispatches of `dispatchBlocks` blocks, waits once, and gives the exact
 * total of each term.
 */
export async function runRound(
  model: CompiledModel,
  { seed, params, arrays }: Inputs,
  [begin, end]: PathRange,
  dispatchBlocks: number,
): Promise<Dyadic[]> {
  const { context, context: { recorder }, pipeline, block: { paths: blockPaths }, stem } = model;
  const outputs = model.outputs.length;
  const firstBase = begin - begin % blockPaths;
  const stride = dispatchBlocks * blockPaths;
  const records = recorder.allocate(MAX_RECORD_BYTES);
  // A fault for each output of each dispatch, then the totals.
  const faultBytes = 4 * outputs * MAX_ROUND_DISPATCHES;
  const results = recorder.allocate(faultBytes + totalsBytes(outputs), { zeroed: true });
  const [faults, totals] = [partOf(results, 0, faultBytes), partOf(results, faultBytes)];
  const layout = { span: records, outputs, first: 0, stride: recordLength(outputs) };
  const given = Object.fromEntries(arrays.map(({ slot, array }) => [slot.name, array]));

  for (let base = firstBase, dispatch = 0; base < end; base += stride, dispatch++) {
    const place = { begin: Math.max(0, begin - base), end: Math.min(stride, end - base) };
    const blocks = Math.ceil(place.end / blockPaths);
    const own = withStem(stem, { seed, base: BigInt(base), ...place, dispatch, records, faults });
    // A submit each, so that a display gets its turn between them.
    recorder.batch(() => {
      context.dispatch(pipeline, blocks, { ...params, ...given, ...own });
      addRecords(context, { ...layout, blocks }, totals);
    });
  }
  const reading = context.read(results);
  recorder.release(records);
  recorder.release(results);

  const bytes = await reading;
  const words = new Uint32Array(bytes, 0, faultBytes / 4);
  const faulty = Math.floor(words.findIndex((fault) => fault !== 0) / outputs);
  if (faulty >= 0) {
    const own = words.subarray(faulty * outputs, (faulty + 1) * outputs);
    throw faultError(model, firstBase + faulty * stride, own);
  }
  return totalsOf(new BigInt64Array(bytes, faultBytes));
}
