import { checkArity } from "../core/arity.ts";
import { checksumOf } from "../core/checksum.ts";
import { show } from "../core/values.ts";
import { centred, Dyadic, orderedPairs } from "../parallel/dyadic.ts";
import { productTerm, termCount } from "../parallel/exact_adder.ts";
import { MAX_OUTPUTS } from "./layout.ts";
import { joinRanges, MAX_PATHS, pathsIn } from "./ranges.ts";
import type { Estimate, PathRange } from "./types.ts";

const FORMAT = 1;

/** Hexadecimal units and a decimal power of two. The lengths cover 2^53 squares of any double. */
const TOTAL = /^(-?)0x([0-9a-f]{1,1100})p(-?\d{1,4})$/;

/** What an estimate is worked out from. */
export interface Tally {
  readonly fingerprint: string;
  readonly names: readonly string[];
  readonly ranges: readonly PathRange[];
  readonly totals: readonly Dyadic[];
}

/** With odd units, so that equal totals are equal text. */
function totalToText({ units, exponent }: Dyadic): string {
  if (units === 0n) return "0x0p0";
  const zeros = (units & -units).toString(2).length - 1;
  const size = (units < 0n ? -units : units) >> BigInt(zeros);
  return `${units < 0n ? "-" : ""}0x${size.toString(16)}p${exponent + zeros}`;
}

function totalFromText(text: string): Dyadic {
  const [, sign, digits, exponent] = TOTAL.exec(text)!;
  return new Dyadic((sign ? -1n : 1n) * BigInt(`0x${digits}`), Number(exponent));
}

export function emptyTally(fingerprint: string, names: readonly string[]): Tally {
  return {
    fingerprint,
    names,
    ranges: [],
    totals: Array(termCount(names.length)).fill(new Dyadic(0n)),
  };
}

export function checkSameJob(what: string, tally: Tally, job: Tally): void {
  if (tally.fingerprint === job.fingerprint && `${tally.names}` === `${job.names}`) return;
  throw new RangeError(
    `${what} belongs to another job: its model, values or seed differ ` +
      `(fingerprint ${tally.fingerprint}, against ${job.fingerprint})`,
  );
}

/** The sum of tallies of one job. */
export function addTallies(tallies: readonly Tally[]): Tally {
  const [first, ...others] = tallies;
  return {
    ...first,
    ranges: joinRanges(tallies.flatMap(({ ranges }) => ranges)),
    totals: first.totals.map((total, term) =>
      others.reduce((sum, { totals }) => sum.plus(totals[term]), total)
    ),
  };
}

/** Over all that a merge reads. */
function checksumOfParts(
  fingerprint: string,
  ranges: readonly PathRange[],
  exact: Estimate["exact"],
): string {
  return checksumOf([fingerprint, ranges, exact.names, exact.totals]);
}

/** Each mean and covariance is rounded once, from the exact totals. */
export function estimateOf({ fingerprint, names, ranges, totals }: Tally): Estimate {
  const paths = pathsIn(ranges);
  const byName = <T>(value: (output: number) => T): Record<string, T> =>
    Object.fromEntries(names.map((name, output) => [name, value(output)]));
  const covariance = (a: number, b: number): number => {
    const products = totals[productTerm(names.length, a, b)];
    const value = centred(paths, totals[a], totals[b], products).over(orderedPairs(paths));
    // Squares that underflow can leave a variance a little below zero.
    return a === b ? Math.max(0, value) : value;
  };
  const exact = { names: [...names], totals: totals.map(totalToText) };
  return {
    format: FORMAT,
    fingerprint,
    paths,
    ranges: ranges.map(([begin, end]) => [begin, end]),
    outputs: byName((a) => {
      const variance = covariance(a, a);
      return {
        mean: totals[a].over(BigInt(paths)),
        variance,
        standardError: Math.sqrt(variance / paths),
      };
    }),
    covariance: byName((a) => byName((b) => covariance(a, b))),
    exact,
    checksum: checksumOfParts(fingerprint, ranges, exact),
  };
}

function isRange(range: PathRange): boolean {
  return Array.isArray(range) && range.length === 2 && range.every(Number.isInteger) &&
    range[0] >= 0 && range[0] < range[1] && range[1] <= MAX_PATHS;
}

/** The first field of `estimate` that no run could have written. */
function damagedField(
  { fingerprint, paths, ranges, exact, checksum }: Estimate,
): string | undefined {
  const isListOf = (list: unknown, pattern: RegExp) =>
    Array.isArray(list) && list.every((item) => typeof item === "string" && pattern.test(item));
  if (!isListOf([fingerprint], /^[0-9a-f]{64}$/)) return "fingerprint";
  if (!Array.isArray(ranges) || !ranges.every(isRange)) return "ranges";
  if (paths !== pathsIn(ranges)) return "paths";
  const isSound = isListOf(exact?.names, /./) && exact.names.length <= MAX_OUTPUTS &&
    isListOf(exact.totals, TOTAL) && exact.totals.length === termCount(exact.names.length);
  if (!isSound) return "exact";
  return checksum === checksumOfParts(fingerprint, ranges, exact) ? undefined : "checksum";
}

/** The tally behind `estimate`, if it is one that this version reads. */
export function tallyOf(what: string, estimate: Estimate): Tally {
  if (estimate?.format === undefined) {
    const hint = typeof estimate === "string" ? " (pass it through JSON.parse first)" : "";
    throw new TypeError(`${what} must be an estimate; got ${show(estimate)}${hint}`);
  }
  if (estimate.format !== FORMAT) {
    throw new RangeError(
      `${what} has format ${show(estimate.format)}, and this version reads ${FORMAT}`,
    );
  }
  const field = damagedField(estimate);
  if (field) {
    throw new TypeError(`${what} is damaged: its field "${field}" is not as a run leaves it`);
  }
  const { fingerprint, ranges, exact: { names, totals } } = estimate;
  return { fingerprint, names, ranges: joinRanges(ranges), totals: totals.map(totalFromText) };
}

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
): Estimate<Name> {
  checkArity("mergeEstimates", arguments, 1);
  if (!Array.isArray(parts)) {
    throw new TypeError(`mergeEstimates needs an array of estimates; got ${show(parts)}`);
  }
  if (parts.length === 0) {
    throw new RangeError("mergeEstimates needs at least one estimate; got none");
  }
  const tallies = Array.from(parts, (part, at) => tallyOf(`The part at index ${at}`, part));
  tallies.forEach((tally, at) => checkSameJob(`The part at index ${at}`, tally, tallies[0]));
  return estimateOf(addTallies(tallies)) as Estimate<Name>;
}
