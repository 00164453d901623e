// What a job asks, and which sums answer it.

import { productTerm, termCount } from "../parallel/exact_adder.ts";

/** All that an estimate's shape depends on. It is saved, so it holds lists and no keyed objects. */
export interface Job {
  readonly format: 1 | 2;
  /** The scalar outputs. */
  readonly names: readonly string[];
  readonly arrays: readonly (readonly [name: string, length: number])[];
  /** 1 unless the sampler is Sobol's. */
  readonly replicates: number;
  readonly isPaired: boolean;
  readonly controls: readonly (readonly [name: string, mean: number])[];
  readonly bumps: readonly (readonly [parameter: string, step: number])[];
  readonly quantiles:
    readonly (readonly [name: string, isF32: boolean, probabilities: readonly number[]])[];
  readonly tallies: readonly (readonly [name: string, bins: number])[];
}

export function plainJob(names: readonly string[]): Job {
  const none = { arrays: [], controls: [], bumps: [], quantiles: [], tallies: [] };
  return { format: 1, names, replicates: 1, isPaired: false, ...none };
}

/** A column is a scalar output or a cell of an array. The scalars come first. */
export const columnsOf = ({ names, arrays }: Job): number =>
  arrays.reduce((sum, [, length]) => sum + length, names.length);

/**
 * One value for each column of each unit, which is a path or a pair's sum. Its totals are each
 * column's sum by replicate, the products of each two of the first `crossed`, and the others' squares.
 */
export interface Series {
  /** The outputs themselves, or their differences over a bump. */
  readonly kind: "values" | "first" | "second";
  readonly bump?: number;
  readonly isPaired: boolean;
  readonly columns: number;
  readonly replicates: number;
  readonly crossed: number;
  /** Where its totals start among the job's. */
  readonly start: number;
}

/** How many products and squares `series` has. */
export const productsOf = ({ columns, crossed }: Series): number =>
  termCount(crossed) - 2 * crossed + columns;

export const sumAt = ({ start, replicates }: Series, column: number): number =>
  start + column * replicates;

export function productAt(series: Series, a: number, b: number): number {
  const { columns, crossed } = series;
  const term = a < crossed
    ? productTerm(crossed, a, b) - crossed
    : termCount(crossed) - 2 * crossed + a;
  return sumAt(series, columns) + term;
}

const endOf = (series: Series): number => sumAt(series, series.columns) + productsOf(series);

/** The paths' values, then the pairs' if there are pairs, then both differences over each bump. */
export function seriesOf(job: Job): Series[] {
  const { replicates, isPaired, names: { length: scalars } } = job;
  const all: Series[] = [];
  const add = (own: Pick<Series, "kind" | "bump" | "isPaired" | "crossed">) =>
    all.push({
      ...own,
      columns: columnsOf(job),
      replicates,
      start: all.length > 0 ? endOf(all.at(-1)!) : 0,
    });
  add({ kind: "values", isPaired: false, crossed: scalars });
  if (isPaired) add({ kind: "values", isPaired, crossed: scalars });
  job.bumps.forEach((_, bump) => {
    for (const kind of ["first", "second"] as const) add({ kind, bump, isPaired, crossed: 0 });
  });
  return all;
}

export const totalCount = (job: Job): number => endOf(seriesOf(job).at(-1)!);
