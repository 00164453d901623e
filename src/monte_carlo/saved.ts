// The part of an estimate that merging reads. Format 1 has `names` and `totals`, and format 2 more.

import { checksumOf } from "../core/checksum.ts";
import { bitLength } from "../core/rounding.ts";
import { show } from "../core/values.ts";
import { Dyadic } from "../parallel/dyadic.ts";
import type { AnyEstimate } from "./estimate_types.ts";
import { type Job, plainJob, totalCount } from "./job.ts";
import { MAX_OUTPUTS } from "./layout.ts";
import { joinRanges, MAX_PATHS, pathsIn } from "./ranges.ts";
import type { Totals } from "./totals.ts";

/** Hexadecimal units and a decimal power of two. The lengths cover 2^53 squares of any double. */
const TOTAL = /^(-?)0x([0-9a-f]{1,1100})p(-?\d{1,4})$/;

interface Exact extends Partial<Omit<Job, "format">> {
  readonly names: readonly string[];
  readonly totals: readonly string[];
  /** For each tally, its bins' totals, or "NaN". */
  readonly bins?: readonly (readonly string[])[];
  /** For each output with quantiles, a bucket and its count in turn, with the buckets rising. */
  readonly counts?: readonly (readonly number[])[];
}

type Saved = AnyEstimate & { readonly exact: Exact };

/** With odd units, so that equal totals are equal text. */
function totalToText({ units, exponent }: Dyadic): string {
  if (units === 0n) return "0x0p0";
  const zeros = bitLength(units & -units) - 1;
  const size = (units < 0n ? -units : units) >> BigInt(zeros);
  return `${units < 0n ? "-" : ""}0x${size.toString(16)}p${exponent + zeros}`;
}

function totalFromText(text: string): Dyadic {
  const [, sign, digits, exponent] = TOTAL.exec(text)!;
  return new Dyadic((sign ? -1n : 1n) * BigInt(`0x${digits}`), Number(exponent));
}

const ADDED_FIELDS = [
  "arrays",
  "replicates",
  "isPaired",
  "controls",
  "bumps",
  "quantiles",
  "tallies",
  "bins",
  "counts",
] as const;

function checksumOfParts(
  { format, fingerprint, ranges, exact }: Pick<
    Saved,
    "format" | "fingerprint" | "ranges" | "exact"
  >,
): string {
  const added = format === 1 ? [] : ADDED_FIELDS.map((field) => JSON.stringify(exact[field]));
  return checksumOf([fingerprint, ranges, exact.names, exact.totals, ...added]);
}

/** The last two fields of the estimate that has these totals. */
export function savedPartOf(
  { fingerprint, job, ranges, totals, bins, counts }: Totals,
): { exact: Exact; checksum: string } {
  const { format, ...asked } = structuredClone(job);
  const common = { names: asked.names, totals: totals.map(totalToText) };
  const exact = format === 1 ? common : {
    ...asked,
    ...common,
    bins: bins.map((own) => own.map((bin) => bin ? totalToText(bin) : "NaN")),
    counts: counts.map((own) => [...own].sort(([a], [b]) => a - b).flat()),
  };
  return { exact, checksum: checksumOfParts({ format, fingerprint, ranges, exact }) };
}

function jobOf({ format, exact }: Saved): Job {
  const { totals: _, bins: __, counts: ___, ...asked } = exact;
  const plain = plainJob(exact.names);
  return format === 1 ? plain : { ...plain, ...asked, format };
}

function isRange(range: AnyEstimate["ranges"][number]): boolean {
  return Array.isArray(range) && range.length === 2 && range.every(Number.isInteger) &&
    range[0] >= 0 && range[0] < range[1] && range[1] <= MAX_PATHS;
}

/** The first field of `estimate` that no run could have written. */
function damagedField(estimate: Saved): string | undefined {
  const { format, fingerprint, paths, ranges, exact, checksum } = estimate;
  const isListOf = (list: unknown, pattern: RegExp) =>
    Array.isArray(list) && list.every((item) => typeof item === "string" && pattern.test(item));
  if (!isListOf([fingerprint], /^[0-9a-f]{64}$/)) return "fingerprint";
  if (!Array.isArray(ranges) || !ranges.every(isRange)) return "ranges";
  if (paths !== pathsIn(ranges)) return "paths";
  const isSound = isListOf(exact?.names, /./) && exact.names.length <= MAX_OUTPUTS &&
    isListOf(exact.totals, TOTAL) &&
    (format === 1
      ? exact.totals.length === totalCount(jobOf(estimate))
      : ADDED_FIELDS.every((field) => field in exact));
  if (!isSound) return "exact";
  return checksum === checksumOfParts(estimate) ? undefined : "checksum";
}

/** The totals behind `estimate`, if it is one that this version reads. */
export function totalsBehind(what: string, estimate: AnyEstimate): Totals {
  if (estimate?.format === undefined) {
    const hint = typeof estimate === "string" ? " (pass it through JSON.parse first)" : "";
    throw new TypeError(`${what} must be an estimate; got ${show(estimate)}${hint}`);
  }
  if (estimate.format !== 1 && estimate.format !== 2) {
    throw new RangeError(
      `${what} has format ${show(estimate.format)}, and this version reads 1 and 2`,
    );
  }
  const saved = estimate as Saved;
  const field = damagedField(saved);
  if (field) {
    throw new TypeError(`${what} is damaged: its field "${field}" is not as a run leaves it`);
  }
  const { totals, bins = [], counts = [] } = saved.exact;
  return {
    fingerprint: saved.fingerprint,
    job: jobOf(saved),
    ranges: joinRanges(saved.ranges),
    totals: totals.map(totalFromText),
    bins: bins.map((own) => own.map((bin) => bin === "NaN" ? undefined : totalFromText(bin))),
    counts: counts.map((own) =>
      new Map(own.flatMap((bucket, at) => at % 2 ? [] : [[bucket, own[at + 1]]]))
    ),
  };
}
