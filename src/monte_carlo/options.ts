import { checkFinite, checkInteger, checkInteger64, checkOptions, show } from "../core/values.ts";
import type { AnyEstimate, PathRange } from "./estimate_types.ts";
import { MAX_PATHS, shardOf } from "./ranges.ts";
import { checkSampler, checkWholeUnits, type Sampling } from "./samplers.ts";
import { totalsBehind } from "./saved.ts";
import type { Targets } from "./stopping.ts";
import type { Totals } from "./totals.ts";
import type { Questions, RunOptions, SampleOptions } from "./types.ts";

export type GivenOptions = RunOptions<string, AnyEstimate> & Questions;

/** Which paths to run, checked. */
export interface Paths {
  readonly seed: bigint;
  readonly sampling: Sampling;
  readonly range: PathRange;
}

/** A run's checked options, but for its questions. `range` is this shard's. */
export interface Request extends Paths, Pick<GivenOptions, "onProgress" | "signal"> {
  /** An estimate whose paths are not run. If it `counts`, the run goes on from its totals. */
  readonly earlier?: {
    readonly totals: Totals;
    readonly counts: boolean;
    readonly nextLook?: number;
  };
  readonly targets: Targets;
}

const SAMPLE_OPTIONS = ["paths", "seed", "firstPath", "sampler"];
const RUN_OPTIONS = [
  ...SAMPLE_OPTIONS,
  "shard",
  "skip",
  "resume",
  "targetError",
  "minPaths",
  "controls",
  "bump",
  "quantiles",
  "onProgress",
  "signal",
];

function checkPathCount(
  what: string,
  value: unknown,
  least: number,
  most: number = MAX_PATHS,
): number {
  if (typeof value !== "bigint") return checkInteger(what, value, least, most);
  if (value >= least && value <= most) return Number(value);
  throw new RangeError(`${what} must be an integer from ${least} to ${most}; got ${value}`);
}

function checkPaths({ paths, firstPath = 0, seed = 0, sampler }: SampleOptions): Paths {
  const length = checkPathCount("paths", paths, 1);
  const begin = checkPathCount("firstPath", firstPath, 0);
  if (length > MAX_PATHS - begin) {
    throw new RangeError(`firstPath + paths must be at most 2^53; got ${begin} + ${length}`);
  }
  return {
    seed: checkInteger64("seed", seed),
    sampling: checkSampler(sampler, begin + length),
    range: [begin, begin + length],
  };
}

export const checkSampleOptions = (options: SampleOptions): Paths =>
  checkPaths(checkOptions("A sample's options", options, SAMPLE_OPTIONS));

/** The entries of `given`, the option called `what`, whose keys are among `names`. They come in that order. */
export function entriesOf(
  what: string,
  given: object = {},
  names: readonly string[],
): [string, unknown][] {
  const entries = Object.entries(checkOptions(what, given, names)).filter(([, value]) =>
    value !== undefined
  );
  return entries.sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

export function checkPositive(what: string, value: unknown): number {
  if (checkFinite(what, value) > 0) return value as number;
  throw new RangeError(`${what} must be above 0; got ${value}`);
}

function checkEarlier({ skip, resume }: GivenOptions): Request["earlier"] {
  if (skip !== undefined && resume !== undefined) {
    throw new TypeError("A run takes skip or resume, and not both; merge the two estimates");
  }
  if (skip !== undefined) return { totals: totalsBehind("skip", skip), counts: false };
  if (resume === undefined) return undefined;
  const totals = totalsBehind("resume", resume);
  const { nextLook = resume.paths } = resume;
  return {
    totals,
    counts: true,
    nextLook: checkInteger("resume.nextLook", nextLook, resume.paths, MAX_PATHS),
  };
}

/** `options`, checked for a model with outputs called `names`. */
export function checkRunOptions(options: GivenOptions, names: readonly string[]): Request {
  const { shard = { index: 0, count: 1 }, minPaths = 0, onProgress, signal } = checkOptions(
    "A run's options",
    options,
    RUN_OPTIONS,
  );
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new TypeError(`onProgress must be a function; got ${show(onProgress)}`);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
    throw new TypeError(`signal must be an AbortSignal; got ${show(signal)}`);
  }
  const { range, ...paths } = checkPaths(options);
  checkWholeUnits(paths.sampling, range);
  checkOptions("shard", shard, ["index", "count"]);
  const count = checkInteger("shard.count", shard.count, 1);
  const errors = entriesOf("targetError", options.targetError, names)
    .map(([name, error]) => [name, checkPositive(`targetError.${name}`, error)] as const);
  return {
    ...paths,
    range: shardOf(range, checkInteger("shard.index", shard.index, 0, count - 1), count),
    earlier: checkEarlier(options),
    targets: { errors, minPaths: checkPathCount("minPaths", minPaths, 0, range[1] - range[0]) },
    onProgress,
    signal,
  };
}
