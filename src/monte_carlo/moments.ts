import { centred, Dyadic, orderedPairs } from "../parallel/dyadic.ts";
import { productAt, type Series, sumAt } from "./job.ts";

/** The root of `squares` over `divisor`, even where that quotient is too small for a double. */
export function rootOf(squares: Dyadic, divisor: bigint, count: number): number {
  const plain = Math.max(0, squares.over(divisor)) / count;
  if (!(plain < 2 ** -1000)) return Math.sqrt(plain);
  const raised = new Dyadic(squares.units, squares.exponent + 1200);
  return Math.sqrt(Math.max(0, raised.over(divisor)) / count) * 2 ** -600;
}

/** Independent units of equally many paths: the paths themselves, pairs or replicates. */
export interface Units {
  readonly count: number;
  readonly pathsEach: number;
  /** `count` times the sum over units of the product of two columns' deviations. */
  centred(a: number, b: number): Dyadic;
}

/** What the totals of one series say. Each figure is rounded once or twice, at the end. */
export class Moments {
  /** The series' own units. */
  readonly own: Units;
  /** The units that error bars come from: those, or the replicates. */
  readonly independent: Units;
  readonly #series: Series;
  readonly #totals: readonly Dyadic[];
  readonly #paths: number;

  constructor(series: Series, totals: readonly Dyadic[], paths: number) {
    [this.#series, this.#totals, this.#paths] = [series, totals, paths];
    const { replicates, isPaired } = series;
    const units = (
      count: number,
      pathsEach: number,
      products: (a: number, b: number) => Dyadic,
    ): Units => ({
      count,
      pathsEach,
      centred: (a, b) => centred(count, this.sum(a), this.sum(b), products(a, b)),
    });
    const each = isPaired ? 2 : 1;
    this.own = units(paths / each, each, (a, b) => totals[productAt(series, a, b)]);
    this.independent = replicates === 1
      ? this.own
      : units(replicates, paths / replicates, (a, b) => {
        const others = this.#byReplicate(b);
        return this.#byReplicate(a).map((sum, at) => sum.times(others[at])).reduce((x, y) =>
          x.plus(y)
        );
      });
  }

  sum(column: number): Dyadic {
    return this.#byReplicate(column).reduce((a, b) => a.plus(b));
  }

  mean(column: number): number {
    return this.sum(column).over(BigInt(this.#paths));
  }

  covariance(a: number, b: number): number {
    const value = this.own.centred(a, b).over(orderedPairs(this.own.count));
    // Squares that underflow can leave a variance a little below zero.
    return a === b ? Math.max(0, value) : value + 0;
  }

  standardError(column: number): number {
    const { count, pathsEach, centred } = this.independent;
    return rootOf(centred(column, column), orderedPairs(count) * BigInt(pathsEach) ** 2n, count);
  }

  hasVaried(column: number): boolean {
    return this.own.centred(column, column).units > 0n;
  }

  /** Whether a column's sums are those of `count` equal values among zeros. */
  isMadeOf(column: number, count: number): boolean {
    const [sum, squares] = [
      this.sum(column),
      this.#totals[productAt(this.#series, column, column)],
    ];
    return sum.units !== 0n && sum.times(sum).minus(squares.times(Dyadic.of(count))).units === 0n;
  }

  #byReplicate(column: number): Dyadic[] {
    return this.#totals.slice(sumAt(this.#series, column), sumAt(this.#series, column + 1));
  }
}
