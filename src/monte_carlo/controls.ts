// Control variates: a least-squares fit of each output on the controls, over the independent units.

import { bitLength } from "../core/rounding.ts";
import { Dyadic, orderedPairs } from "../parallel/dyadic.ts";
import type { OutputEstimate } from "./estimate_types.ts";
import { type Moments, rootOf, type Units } from "./moments.ts";

/** A control whose variance the earlier ones explain to within this adds nothing. */
const LEAST_UNEXPLAINED = 1e-12;

/** A control's column, and its true mean. */
export type Control = readonly [column: number, mean: number];

const scaled = ({ units, exponent }: Dyadic, power: number): Dyadic =>
  new Dyadic(units, exponent + power);

/** The sum of products of `columns`' deviations in the mix that `weights` gives, exactly. */
function squaresOf(
  { centred }: Units,
  columns: readonly number[],
  weights: readonly Dyadic[],
): Dyadic {
  return columns.flatMap((a, j) =>
    columns.map((b, k) => centred(a, b).times(weights[j]).times(weights[k]))
  )
    .reduce((sum, term) => sum.plus(term));
}

export class Regression {
  /** The controls that carry something of their own. */
  readonly used: Control[] = [];
  readonly #paths: Moments;
  readonly #units: Units;
  /** The rows of Cholesky's factor of their matrix. */
  readonly #factor: number[][] = [];

  /** `paths` are the moments of single paths. */
  constructor(paths: Moments, units: Units, controls: readonly Control[]) {
    [this.#paths, this.#units] = [paths, units];
    for (const control of controls) {
      const [column] = control;
      const row = this.#forward(this.used.map(([other]) => this.#product(column, other)));
      const own = this.#product(column, column);
      const unexplained = row.reduce((rest, entry) => rest - entry * entry, own);
      if (!(unexplained > LEAST_UNEXPLAINED * own)) continue;
      this.#factor.push([...row, Math.sqrt(unexplained)]);
      this.used.push(control);
    }
  }

  /** The estimate of `column`, less its fitted multiple of the controls' errors. */
  controlled(column: number): OutputEstimate {
    const { count, pathsEach } = this.#units;
    const paths = count * pathsEach;
    const fitted = this.#backward(
      this.#forward(this.used.map(([other]) => this.#product(column, other))),
    );
    const columns = [column, ...this.used.map(([other]) => other)];
    const weights = [
      Dyadic.of(1),
      ...fitted.map((slope, k) =>
        scaled(Dyadic.of(-slope), this.#powerOf(column) - this.#powerOf(columns[k + 1]))
      ),
    ];
    const errors = this.used.map(([other, mean]) =>
      this.#paths.sum(other).minus(Dyadic.of(mean).times(Dyadic.of(paths)))
    );
    const total = errors.reduce(
      (sum, error, k) => sum.plus(error.times(weights[k + 1])),
      this.#paths.sum(column),
    );

    // The slopes have errors of their own, which count by how far the controls are from their means.
    const distances = this.#forward(
      errors.map((error, k) => scaled(error, -this.#powerOf(columns[k + 1])).over(1n)),
    );
    const leverage = distances.reduce((sum, distance) => sum + distance * distance, 1);
    const freedom = BigInt(count) * BigInt(Math.max(0, count - columns.length)) *
      BigInt(pathsEach) ** 2n;
    return {
      mean: total.over(BigInt(paths)),
      variance: Math.max(0, squaresOf(this.#paths.own, columns, weights).over(orderedPairs(paths))),
      standardError: rootOf(squaresOf(this.#units, columns, weights), freedom, count) *
        Math.sqrt(leverage),
    };
  }

  /** The power of two that brings a column's spread near 1, so that no scale overflows the fit. */
  #powerOf(column: number): number {
    const { units, exponent } = this.#units.centred(column, column);
    return units > 0n ? Math.floor((bitLength(units) + exponent) / 2) : 0;
  }

  #product(a: number, b: number): number {
    return scaled(this.#units.centred(a, b), -this.#powerOf(a) - this.#powerOf(b)).over(1n);
  }

  #forward(right: readonly number[]): number[] {
    const solution: number[] = [];
    this.#factor.forEach((row, k) =>
      solution.push(solution.reduce((rest, x, j) => rest - row[j] * x, right[k]) / row[k])
    );
    return solution;
  }

  #backward(right: readonly number[]): number[] {
    const solution = [...right];
    for (let k = solution.length - 1; k >= 0; k--) {
      solution[k] /= this.#factor[k][k];
      for (let j = 0; j < k; j++) solution[j] -= this.#factor[k][j] * solution[k];
    }
    return solution;
  }
}
