import type { GpuArray } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";

/** The sum of an array of `T`: a `number` for floats and an exact `bigint` for integers. */
export type SumOf<T extends ScalarType> = T extends "f32" | "f64" ? number : bigint;

/** An element of an array of `T`. */
export type ElementOf<T extends ScalarType> = T extends "i64" | "u64" ? bigint : number;

/** The result of `reduce.moments`. */
export interface Moments {
  /** The number of elements. */
  readonly count: number;
  /** Their mean; NaN if there are none. */
  readonly mean: number;
  /** Their sample variance, which divides by `count - 1`; NaN below two elements. */
  readonly variance: number;
}

/** The bins of `reduce.histogram`. Bin k starts at `min + (max - min) * k / bins`. */
export interface HistogramOptions<Bound = number> {
  /** Where the first bin starts. */
  min: Bound;
  /** Where the last bin ends. That bin includes it. */
  max: Bound;
  /** The number of bins, at most 2^22. */
  bins: number;
}

/** How `reduce.along` joins the elements of a row or column. */
export type AlongOperator = "sum" | "mean" | "min" | "max";

/** The element type that `reduce.along` gives. */
export type AlongType<T extends ScalarType, Op extends AlongOperator> = Op extends "sum" | "mean"
  ? "f64"
  : T;

/** Options of `reduce.along`. */
export interface AlongOptions<
  T extends ScalarType = ScalarType,
  Op extends AlongOperator = AlongOperator,
> {
  /** The array's rows and columns. Rows are stored one after another. */
  shape: readonly [rows: number, columns: number];
  /** The axis that goes, as in NumPy: 0 leaves a value for each column, and 1 for each row. */
  axis: 0 | 1;
  /** Sums and means are f64. `min` and `max` keep the type, and skip NaN. */
  op: Op;
  /** The array to fill and return. */
  out?: GpuArray<NoInfer<AlongType<T, Op>>>;
}

/** Whole-array reductions. Each reads the array as it is at the call. */
export interface Reduce {
  /** Integers add exactly. Floats add in f64, in one fixed order. An empty array gives 0. */
  sum<T extends ScalarType>(x: GpuArray<T>): Promise<SumOf<T>>;
  /** The least element. NaN is skipped, and -0 is below +0. An empty array throws. */
  min<T extends ScalarType>(x: GpuArray<T>): Promise<ElementOf<T>>;
  /** The greatest element. NaN is skipped, and +0 is above -0. An empty array throws. */
  max<T extends ScalarType>(x: GpuArray<T>): Promise<ElementOf<T>>;
  /** The first index of the element that `min` gives. */
  argmin(x: GpuArray<ScalarType>): Promise<number>;
  /** The first index of the element that `max` gives. */
  argmax(x: GpuArray<ScalarType>): Promise<number>;
  /** The mean and sample variance, which stays right when the mean dwarfs the spread. */
  moments(x: GpuArray<ScalarType>): Promise<Moments>;
  /** Counts in equal bins, each half-open but the last. NaN and other values are dropped. */
  histogram<T extends ScalarType>(
    x: GpuArray<T>,
    options: HistogramOptions<number | ElementOf<T>>,
  ): Promise<Uint32Array>;
  /** The exact quantile at `p`, from 0 to 1, by NumPy's default method. NaN if any element is. */
  quantile(x: GpuArray<ScalarType>, p: number): Promise<number>;
  /** The quantile at each of `p`. */
  quantile(x: GpuArray<ScalarType>, p: readonly number[] | Float64Array): Promise<number[]>;
  /** The mean of the largest `max(1, round(n * (1 - p)))` elements: the expected shortfall. */
  tailMean(x: GpuArray<ScalarType>, p: number): Promise<number>;
  /** The sum of the products of two arrays of one type and length, added as in `sum`. */
  dot<T extends ScalarType>(x: GpuArray<T>, y: GpuArray<NoInfer<T>>): Promise<SumOf<T>>;
  /** The sample covariance of each two of up to 64 arrays of one type and length. */
  covariance(arrays: readonly GpuArray<ScalarType>[]): Promise<number[][]>;
  /** Reduces each row or column of a matrix. It gives an array, with no wait. */
  along<T extends ScalarType, Op extends AlongOperator>(
    x: GpuArray<T>,
    options: AlongOptions<T, Op>,
  ): GpuArray<AlongType<T, Op>>;
}
