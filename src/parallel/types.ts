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

/** Whole-array reductions. Each reads the array as it is at the call. */
export interface Reduce {
  /** Integers add exactly. Floats add in f64, in one fixed order. An empty array gives 0. */
  sum<T extends ScalarType>(x: GpuArray<T>): Promise<SumOf<T>>;
  /** The least element. NaN is skipped, and -0 is below +0. An empty array throws. */
  min<T extends ScalarType>(x: GpuArray<T>): Promise<ElementOf<T>>;
  /** The greatest element. NaN is skipped, and +0 is above -0. An empty array throws. */
  max<T extends ScalarType>(x: GpuArray<T>): Promise<ElementOf<T>>;
  /** The mean and sample variance, which stays right when the mean dwarfs the spread. */
  moments(x: GpuArray<ScalarType>): Promise<Moments>;
  /** Counts in equal bins, each half-open but the last. NaN and other values are dropped. */
  histogram<T extends ScalarType>(
    x: GpuArray<T>,
    options: HistogramOptions<number | ElementOf<T>>,
  ): Promise<Uint32Array>;
}
