import type { AnyEstimate } from "./estimate_types.ts";
import { Figures, type Output } from "./figures.ts";
import { quantilesOf } from "./quantiles.ts";
import { savedPartOf } from "./saved.ts";
import type { Totals } from "./totals.ts";
import { warningsOf } from "./warnings.ts";

/** How a run stands with its targets. */
export type Standing = Pick<AnyEstimate, "converged" | "nextLook">;

const byName = <Item extends { name: string }, T>(
  items: readonly Item[],
  value: (item: Item, at: number) => T,
) => Object.fromEntries(items.map((item, at) => [item.name, value(item, at)]));

const named = <Rest extends readonly unknown[]>(entries: readonly (readonly [string, ...Rest])[]) =>
  entries.map(([name, ...rest]) => ({ name, rest }));

/** The figures of a scalar's column, or of an array's with a list for each. */
function gathered({ columns, isArray }: Output, figuresOf: (column: number) => object): object {
  const all = columns.map(figuresOf) as Record<string, number>[];
  if (!isArray) return all[0];
  return Object.fromEntries(Object.keys(all[0]).map((key) => [key, all.map((each) => each[key])]));
}

/** The fields that format 2 adds. */
function answersOf(figures: Figures, { bins, counts }: Totals): object {
  const { job, paths, outputs } = figures;
  const isIndependent = job.replicates === 1 && !job.isPaired;
  const derivatives = (output: Output) =>
    byName(named(job.bumps), (_, bump) => ({
      first: gathered(output, (column) => figures.derivative(column, bump, "first")),
      second: gathered(output, (column) => figures.derivative(column, bump, "second")),
    }));
  return {
    controlled: Object.fromEntries(
      job.names.map((name, column) => [name, figures.controlled(column)]).filter(([, estimate]) =>
        estimate
      ),
    ),
    sensitivities: byName(job.bumps.length > 0 ? outputs : [], derivatives),
    quantiles: byName(
      named(job.quantiles),
      ({ rest }, at) => quantilesOf(counts[at], ...rest, paths, isIndependent),
    ),
    tallies: byName(
      named(job.tallies),
      (_, at) => bins[at].map((bin) => bin?.over(BigInt(paths)) ?? NaN),
    ),
  };
}

export function estimateOf(totals: Totals, { converged, nextLook }: Standing = {}): AnyEstimate {
  const figures = new Figures(totals);
  const { job: { format }, paths, outputs, values } = figures;
  const scalars = outputs.filter(({ isArray }) => !isArray);
  const warnings = warningsOf(figures, totals);
  const estimate = {
    format,
    fingerprint: totals.fingerprint,
    paths,
    ranges: totals.ranges.map(([begin, end]) => [begin, end] as const),
    outputs: byName(outputs, (output) => gathered(output, (column) => figures.plain(column))),
    covariance: byName(scalars, (_, a) => byName(scalars, (_, b) => values.covariance(a, b))),
    ...format === 2 && answersOf(figures, totals),
    ...savedPartOf(totals),
    ...nextLook !== undefined && { nextLook },
  };
  // Listed only when they have something to say, so that a sound run equals its merged shards.
  return Object.defineProperties(estimate, {
    warnings: { value: warnings, enumerable: warnings.length > 0 },
    converged: { value: converged, enumerable: converged === false },
  }) as typeof estimate & AnyEstimate;
}
