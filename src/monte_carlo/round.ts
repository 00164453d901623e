import { OUTPUT_LIMIT_POWER } from "../../wgsl/paths.wgsl.ts";
import { type Passed, withBindings } from "../kernel/arrays.ts";
import { wordsOf } from "../core/values.ts";
import type { Dyadic } from "../reduce/dyadic.ts";
import { adderStep, recordLength, totalsBytes, totalsOf } from "../reduce/exact_adder.ts";
import { MAX_DISPATCH_BLOCKS, MAX_OUTPUTS, MAX_ROUND_DISPATCHES } from "./layout.ts";
import type { CompiledModel } from "./model.ts";
import type { Model } from "./model.wgsl.ts";
import type { PathRange } from "./types.ts";

const MAX_RECORD_BYTES = 2 ** 24;

/** What a model runs with. */
export interface Inputs {
  readonly seed: bigint;
  readonly params: readonly number[];
  readonly arrays: readonly Passed[];
}

/** The most blocks that one dispatch of `model` can take. */
export function maxDispatchBlocks({ outputs }: Model): number {
  const fitting = Math.floor(MAX_RECORD_BYTES / (8 * recordLength(outputs.length)));
  return Math.min(MAX_DISPATCH_BLOCKS, fitting);
}

function faultError({ outputs }: Model, base: number, fault: number): RangeError {
  const code = ~fault >>> 0;
  const { name, type } = outputs[code % MAX_OUTPUTS];
  const path = base + Math.floor(code / MAX_OUTPUTS);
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
  const { context, program, blockPaths, loopGuard } = model;
  const outputs = model.outputs.length;
  const records = { buffer: context.scratch(8 * recordLength(outputs) * maxDispatchBlocks(model)) };
  // A fault for each dispatch, then the totals.
  const faultBytes = 4 * MAX_ROUND_DISPATCHES;
  const buffer = context.scratch(faultBytes + totalsBytes(outputs), true);
  const firstBase = begin - begin % blockPaths;
  const stride = dispatchBlocks * blockPaths;

  withBindings(context, arrays, (given) => {
    const bindings = [...given, records, { buffer, size: faultBytes }];
    if (loopGuard) bindings.push(loopGuard.arm());
    for (let base = firstBase, dispatch = 0; base < end; base += stride, dispatch++) {
      const length = Math.min(stride, end - base);
      const blocks = Math.ceil(length / blockPaths);
      const place = [...wordsOf(BigInt(base)), Math.max(0, begin - base), length, dispatch, 0];
      const written = { ...records, blocks, outputs, first: 0, stride: recordLength(outputs) };
      context.dispatch(program, [...wordsOf(seed), ...place, ...params], bindings, blocks);
      context.dispatchAll([adderStep(context, written, { buffer, offset: faultBytes })]);
    }
  });
  const reading = context.read({ buffer, byteOffset: 0, byteLength: buffer.size });
  context.buffers.release(records.buffer);
  context.buffers.release(buffer);

  const bytes = await reading;
  new Uint32Array(bytes, 0, MAX_ROUND_DISPATCHES).forEach((fault, dispatch) => {
    if (fault !== 0) throw faultError(model, firstBase + dispatch * stride, fault);
  });
  return totalsOf(new BigInt64Array(bytes, faultBytes));
}
