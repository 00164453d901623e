import { checkArity } from "../core/arity.ts";
import { show } from "../core/values.ts";
import { estimateOf } from "./estimate.ts";
import type { AnyEstimate, Estimate } from "./estimate_types.ts";
import { totalsBehind } from "./saved.ts";
import { addTotals, checkSameJob } from "./totals.ts";

/**
 * The estimate from all the paths of `parts`, which may leave gaps. Shards from one adapter, in any
 * order and grouping, give the same bits as one run. It needs no GPU.
 *
 * @example
 * ```ts
 * import { mergeEstimates, monteCarlo, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using model = await monteCarlo(gpu, { outputs: { u: "f32" }, body: "u = curand_uniform(&state);" });
 * const shard = (index: number) => model.run({}, { paths: 1e5, shard: { index, count: 2 } });
 * console.log(mergeEstimates([await shard(0), await shard(1)]).outputs.u);
 * ```
 * @throws {RangeError} If there are no parts, or they share a path or belong to different jobs.
 */
export function mergeEstimates<Name extends string>(
  parts: readonly Estimate<Name>[],
): Estimate<Name>;
/** The same for estimates of any format. */
export function mergeEstimates<Result extends AnyEstimate>(parts: readonly Result[]): Result;
export function mergeEstimates(parts: readonly AnyEstimate[]): AnyEstimate {
  checkArity("mergeEstimates", arguments, 1);
  if (!Array.isArray(parts)) {
    throw new TypeError(`mergeEstimates needs an array of estimates; got ${show(parts)}`);
  }
  if (parts.length === 0) {
    throw new RangeError("mergeEstimates needs at least one estimate; got none");
  }
  const all = Array.from(parts, (part, at) => totalsBehind(`The part at index ${at}`, part));
  all.forEach((totals, at) => checkSameJob(`The part at index ${at}`, totals, all[0]));
  return estimateOf(addTotals(all));
}
