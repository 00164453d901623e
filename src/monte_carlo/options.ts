import { checkFinite, checkInteger, checkInteger64, checkOptions, show } from "../core/values.ts";
import { type Tally, tallyOf } from "./estimate.ts";
import { MAX_PATHS, shardOf } from "./ranges.ts";
import type { PathRange, RunOptions } from "./types.ts";

/** A run's checked options. */
export interface Request extends Pick<RunOptions, "onProgress" | "signal"> {
  readonly seed: bigint;
  /** This shard's paths. */
  readonly range: PathRange;
  readonly skip?: Tally;
  readonly targets: readonly (readonly [name: string, error: number])[];
}

const OPTIONS = [
  "paths",
  "seed",
  "firstPath",
  "shard",
  "skip",
  "targetError",
  "onProgress",
  "signal",
];

function checkPathCount(what: string, value: unknown, least: number): number {
  if (typeof value !== "bigint") return checkInteger(what, value, least, MAX_PATHS);
  if (value >= least && value <= MAX_PATHS) return Number(value);
  throw new RangeError(`${what} must be an integer from ${least} to ${MAX_PATHS}; got ${value}`);
}

function checkRange(
  { paths, firstPath = 0, shard = { index: 0, count: 1 } }: RunOptions,
): PathRange {
  const length = checkPathCount("paths", paths, 1);
  const begin = checkPathCount("firstPath", firstPath, 0);
  if (length > MAX_PATHS - begin) {
    throw new RangeError(`firstPath + paths must be at most 2^53; got ${begin} + ${length}`);
  }
  checkOptions("shard", shard, ["index", "count"]);
  const count = checkInteger("shard.count", shard.count, 1);
  return shardOf(
    [begin, begin + length],
    checkInteger("shard.index", shard.index, 0, count - 1),
    count,
  );
}

function checkTargets(
  { targetError = {} }: RunOptions,
  names: readonly string[],
): Request["targets"] {
  return Object.entries(checkOptions("targetError", targetError, names))
    .filter(([, error]) => error !== undefined)
    .map(([name, error]) => {
      if (checkFinite(`targetError.${name}`, error) > 0) return [name, error!];
      throw new RangeError(`targetError.${name} must be above 0; got ${error}`);
    });
}

/** `options`, checked for a model with outputs called `names`. */
export function checkRunOptions(options: RunOptions, names: readonly string[]): Request {
  const { seed = 0, skip, onProgress, signal } = checkOptions("A run's options", options, OPTIONS);
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new TypeError(`onProgress must be a function; got ${show(onProgress)}`);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
    throw new TypeError(`signal must be an AbortSignal; got ${show(signal)}`);
  }
  return {
    seed: checkInteger64("seed", seed),
    range: checkRange(options),
    skip: skip === undefined ? undefined : tallyOf("skip", skip),
    targets: checkTargets(options, names),
    onProgress,
    signal,
  };
}
