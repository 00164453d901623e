import type { Figures, Output } from "./figures.ts";
import { isBarelyReached } from "./quantiles.ts";
import type { Totals } from "./totals.ts";

/** With fewer, an interval of two standard errors covers the truth under 90% of the time. */
const ENOUGH_REPLICATES = 8;
const FEW_HITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Names the columns of `output` that `isMeant` picks, if there are any. */
function naming(
  { name, columns, isArray }: Output,
  isMeant: (column: number) => boolean,
): string | undefined {
  const meant = columns.filter(isMeant);
  if (meant.length === 0 || !isArray) return meant.length === 0 ? undefined : name;
  const first = `${name}[${meant[0] - columns[0]}]`;
  return meant.length === 1 ? first : `${first}, like ${meant.length - 1} more of its cells,`;
}

/** A text for each result whose error bar cannot be trusted. */
export function warningsOf(figures: Figures, { bins }: Totals): string[] {
  const { job, paths, outputs, values, errors, regression } = figures;
  const warnings: string[] = [];
  const warn = (subject: string | false | undefined, rest: string) =>
    subject && warnings.push(`${subject} ${rest}`);
  if (paths === 0) return warnings;

  for (const output of outputs) {
    warn(
      naming(output, (column) => !values.hasVaried(column)),
      `has not varied in ${paths} paths: it may count an event too rare to have come yet`,
    );
    warn(
      job.replicates > 1 &&
        naming(output, (column) => values.hasVaried(column) && errors.standardError(column) === 0),
      "has the same mean in every replicate, so its standard error of 0 may be by chance",
    );
    const isRare = (column: number) =>
      FEW_HITS.some((hits) => paths > 100 * hits && values.isMadeOf(column, hits));
    warn(
      naming(output, isRare),
      `rests on under ${FEW_HITS.length + 1} events, too few for its error bar`,
    );
    job.bumps.forEach(([parameter], bump) => {
      // A jump that no path has crossed looks just like no dependence at all.
      const differences = figures.differences(bump, "first");
      const isStill = (column: number) =>
        values.hasVaried(column) && !differences.hasVaried(column) &&
        differences.sum(column).units === 0n;
      warn(
        naming(output, isStill),
        `changed on no path when ${parameter} was bumped: if it depends on that, bump it further`,
      );
    });
  }
  warn(
    job.replicates > 1 && job.replicates < ENOUGH_REPLICATES && `${job.replicates} replicates`,
    `give only rough error bars for ${
      outputs.map(({ name }) => name).join(", ")
    }: use ${ENOUGH_REPLICATES} or more`,
  );
  for (const [name] of job.controls) {
    const isUsed = regression!.used.some(([column]) => job.names[column] === name);
    warn(
      !isUsed && name,
      "is left out as a control: it has not varied, or follows from the others",
    );
  }
  for (const [name, , probabilities] of job.quantiles) {
    for (const p of probabilities) {
      warn(
        isBarelyReached(paths, p) && name,
        `has under 10 paths beyond its quantile at ${p}, too few for an interval`,
      );
    }
  }
  job.tallies.forEach(([name], at) => {
    const bin = bins[at].indexOf(undefined);
    warn(
      bin >= 0 && `${name}[${bin}]`,
      "was given a weight that is not finite, or is 2^128 or more",
    );
  });
  return warnings;
}
