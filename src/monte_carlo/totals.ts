import { Dyadic } from "../parallel/dyadic.ts";
import type { PathRange } from "./estimate_types.ts";
import { type Job, totalCount } from "./job.ts";
import { joinRanges } from "./ranges.ts";

/** What some paths add up to, with no rounding. */
export interface Sums {
  /** Those of the job's series. */
  readonly totals: readonly Dyadic[];
  /** Each tally's bins, of which a NaN is undefined. */
  readonly bins: readonly (readonly (Dyadic | undefined)[])[];
  /** For each output with quantiles, how many values lie in each bucket that has any. */
  readonly counts: readonly ReadonlyMap<number, number>[];
}

/** What an estimate is worked out from. */
export interface Totals extends Sums {
  readonly fingerprint: string;
  readonly job: Job;
  readonly ranges: readonly PathRange[];
}

const ZERO = new Dyadic(0n);

export function emptyTotals(fingerprint: string, job: Job): Totals {
  return {
    fingerprint,
    job,
    ranges: [],
    totals: Array(totalCount(job)).fill(ZERO),
    bins: job.tallies.map(([, bins]) => Array(bins).fill(ZERO)),
    counts: job.quantiles.map(() => new Map()),
  };
}

export function checkSameJob(what: string, totals: Totals, own: Totals): void {
  const shapeOf = ({ job }: Totals) => `${job.format} ${job.names} ${job.arrays}`;
  if (totals.fingerprint === own.fingerprint && shapeOf(totals) === shapeOf(own)) return;
  throw new RangeError(
    `${what} belongs to another job: its model, values, options or seed differ ` +
      `(fingerprint ${totals.fingerprint}, against ${own.fingerprint})`,
  );
}

/** The sum of totals of one job. */
export function addTotals(all: readonly Totals[]): Totals {
  const [first, ...others] = all;
  const addCounts = (own: ReadonlyMap<number, number>, at: number) => {
    const sum = new Map(own);
    for (const { counts } of others) {
      for (const [bucket, count] of counts[at]) sum.set(bucket, (sum.get(bucket) ?? 0) + count);
    }
    return sum;
  };
  return {
    ...first,
    ranges: joinRanges(all.flatMap(({ ranges }) => ranges)),
    totals: first.totals.map((total, term) =>
      others.reduce((sum, { totals }) => sum.plus(totals[term]), total)
    ),
    bins: first.bins.map((own, at) =>
      own.map((bin, k) =>
        others.reduce((sum, { bins }) => bins[at][k] && sum?.plus(bins[at][k]), bin)
      )
    ),
    counts: first.counts.map(addCounts),
  };
}
