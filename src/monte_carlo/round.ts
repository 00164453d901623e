// A round is as many paths as suit one wait for the GPU.

import { OUTPUT_LIMIT_POWER } from "../../wgsl/paths.wgsl.ts";
import { BIN_WORDS, SUM_WORDS, UNIT_POWER } from "../../wgsl/tally.wgsl.ts";
import { forEachSum } from "../gpu/tally.ts";
import { Dyadic } from "../parallel/dyadic.ts";
import { addRecords, recordLength, totalsBytes, totalsOf } from "../parallel/exact_adder.ts";
import { partOf } from "../run/spans.ts";
import type { DeviceArray } from "../gpu/array.ts";
import type { PathRange } from "./estimate_types.ts";
import { type Field, MAX_ROUND_DISPATCHES } from "./layout.ts";
import type { Model } from "./model.ts";
import { dispatchPaths, type Inputs, newTallies, stretchesOf } from "./paths.ts";
import type { Sums } from "./totals.ts";

/** This also keeps a path's place in its dispatch within a word. */
const MAX_RECORD_BYTES = 2 ** 24;

/** A way to run a job's paths. */
export interface Method {
  readonly blockPaths: number;
  readonly maxDispatchBlocks: number;
  readonly maxRoundPaths: number;
  /** Submits a range in dispatches of `dispatchBlocks`, at once, and gives its sums after one wait. */
  run(
    range: PathRange,
    dispatchBlocks: number,
    tallies: readonly DeviceArray<"tally">[],
  ): Promise<Omit<Sums, "bins">>;
}

/** The error for an output that is not fit to add. `place` says which path, and how it was run. */
export function faultError(
  name: string,
  type: Field["type"],
  path: number,
  sampler: boolean,
  bumped?: string,
): RangeError {
  const rule = type === "f64" ? ` and below 2^${OUTPUT_LIMIT_POWER} in size` : "";
  const remedy = sampler
    ? `To see that path, pass { firstPath: ${path}, paths: 1 } and the sampler to sample`
    : `To run just that path, pass { firstPath: ${path}, paths: 1 }`;
  const when = bumped ? `, when ${bumped} is bumped` : "";
  return new RangeError(
    `Every output must be finite${rule}, but ${name} is not on path ${path}${when}. ${remedy}`,
  );
}

/** The exact value of signed `words`, low first, that count units of 2^`power`. */
export function dyadicOf(
  sign: number,
  words: ArrayLike<number>,
  length: number,
  power: number,
): Dyadic {
  let [low, high, units] = [0, length - 1, 0n];
  while (high >= 0 && words[high] === 0) high--;
  while (low < high && words[low] === 0) low++;
  for (let at = high; at >= low; at--) units = (units << 32n) + BigInt(words[at]);
  return new Dyadic(sign < 0 ? -units : units, units === 0n ? 0 : power + 32 * low);
}

/** Sums paths in the shader that runs them. */
export function summingMethod(model: Model, inputs: Inputs): Method {
  const { context, context: { recorder }, row: { scalars, scalars: { length: outputs } } } = model;
  const blockPaths = model.under("plain").block.paths;
  async function run(
    range: PathRange,
    dispatchBlocks: number,
    tallies: readonly DeviceArray<"tally">[],
  ) {
    const records = recorder.allocate(MAX_RECORD_BYTES);
    // A fault for each output of each dispatch, then the totals.
    const faultBytes = 4 * outputs * MAX_ROUND_DISPATCHES;
    const results = recorder.allocate(faultBytes + totalsBytes(outputs), { zeroed: true });
    const [faults, totals] = [partOf(results, 0, faultBytes), partOf(results, faultBytes)];
    const layout = { span: records, outputs, first: 0, stride: recordLength(outputs) };
    const stretches = [...stretchesOf(range, blockPaths, dispatchBlocks)];
    // A submit each, so that a display gets its turn between them.
    stretches.forEach((stretch, dispatch) =>
      recorder.batch(() => {
        dispatchPaths(model, inputs, tallies, stretch, {
          records,
          faults,
          dispatch,
          stored_groups: 0,
        });
        addRecords(context, { ...layout, blocks: Math.ceil(stretch.end / blockPaths) }, totals);
      })
    );
    const reading = context.read(results);
    recorder.release(records);
    recorder.release(results);

    const bytes = await reading;
    stretches.forEach(({ base }, dispatch) => {
      // Each is the complement of the first offset at which its output is unfit.
      const own = new Uint32Array(bytes, 4 * outputs * dispatch, outputs);
      const first = Math.max(...own);
      const { name, type } = scalars[own.indexOf(first)];
      if (first !== 0) throw faultError(name, type, base + (~first >>> 0), false);
    });
    return { totals: totalsOf(new BigInt64Array(bytes, faultBytes)), counts: [] };
  }
  const maxDispatchBlocks = Math.floor(MAX_RECORD_BYTES / (8 * recordLength(outputs)));
  return { blockPaths, maxDispatchBlocks, maxRoundPaths: Infinity, run };
}

/** Runs a range of paths by `method`, waits once, and gives its exact sums. */
export async function runRound(
  model: Model,
  method: Method,
  range: PathRange,
  dispatchBlocks: number,
): Promise<Sums> {
  const tallies = newTallies(model);
  const running = method.run(range, dispatchBlocks, tallies);
  const readings = tallies.map(async (tally) => {
    const bins: (Dyadic | undefined)[] = [];
    forEachSum(
      new Uint32Array(await model.context.read(tally)),
      tally.length,
      BIN_WORDS,
      SUM_WORDS,
      (sign, words) =>
        bins.push(
          words[SUM_WORDS] === 0 ? dyadicOf(sign, words, SUM_WORDS, UNIT_POWER) : undefined,
        ),
    );
    return bins;
  });
  for (const tally of tallies) tally.dispose();
  const [sums, ...bins] = await Promise.all([running, ...readings]);
  return { ...sums, bins };
}
