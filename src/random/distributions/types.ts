import type { GpuArray } from "../../gpu/types.ts";
import type { DrawType, UniformOptions } from "../types.ts";

/** One number for all elements, or an array with one for each. A bad value in it fails the work. */
export type RealParameter = number | GpuArray<"f32" | "f64">;

/** The types of integer draws. */
export type IntegerType = "i32" | "u32" | "i64" | "u64";

/** A list of numbers on the host. */
export type NumberList = readonly number[] | Float32Array | Float64Array;

/** Options of a uniform draw between two ends. */
export interface IntervalOptions<T extends DrawType> extends UniformOptions<T> {
  /** The default is 0. */
  min?: RealParameter;
  /** Above `min`. The default is 1. */
  max?: RealParameter;
  /** Which ends can occur. The default is `"(]"`. */
  interval?: "(]" | "[)" | "()";
}

/** Options of a normal draw whose parameters may be arrays. */
export interface GaussianOptions<T extends DrawType> extends UniformOptions<T> {
  /** The default is 0. */
  mean?: RealParameter;
  /** The default is 1. */
  stddev?: RealParameter;
}

/** Options of a truncated normal draw. `mean` and `stddev` are those before the truncation. */
export interface TruncatedNormalOptions<T extends DrawType> extends GaussianOptions<T> {
  /** In the values' own units. The default is -Infinity. */
  min?: RealParameter;
  /** Above `min`. The default is Infinity. */
  max?: RealParameter;
}

/** Options of a draw with a scale. */
export interface ScaleOptions<T extends DrawType> extends UniformOptions<T> {
  /** Above 0. The default is 1. */
  scale?: RealParameter;
}

/** Options of a draw with a shape and a scale. */
export interface ShapeOptions<T extends DrawType> extends ScaleOptions<T> {
  /** From 1e-30 to 1e30. */
  shape: RealParameter;
}

/** Options of a draw with a location and a scale. */
export interface LocationOptions<T extends DrawType> extends ScaleOptions<T> {
  /** The default is 0. */
  loc?: RealParameter;
}

/** Options of a beta draw. */
export interface BetaOptions<T extends DrawType> extends UniformOptions<T> {
  /** From 1e-30 to 1e30. */
  a: RealParameter;
  /** From 1e-30 to 1e30. */
  b: RealParameter;
}

/** Options of a draw of chi-square or Student's t. */
export interface FreedomOptions<T extends DrawType> extends UniformOptions<T> {
  /** The degrees of freedom, from 1e-30 to 1e30. */
  df: RealParameter;
}

/** Options of a multivariate normal draw, of up to 1024 columns. */
export interface MultivariateNormalOptions<T extends DrawType> extends UniformOptions<T> {
  /** One for each column. The default is all 0. */
  mean?: NumberList;
  /** Symmetric and positive semi-definite: its rows, or all of them in one list. */
  covariance: readonly NumberList[] | NumberList;
}

/** Options of a Dirichlet draw, of up to 4096 columns. */
export interface DirichletOptions<T extends DrawType> extends UniformOptions<T> {
  /** One for each column, from 1e-30 to 1e30. */
  alpha: NumberList;
}

/** Options of a draw of trials. */
export interface ChanceOptions {
  /** Each trial's chance of success. It may be 0 only where the number of trials is fixed. */
  p: RealParameter;
}

/** Options of a binomial draw. */
export interface BinomialOptions extends ChanceOptions {
  /** From 0 to 2^32 - 1. */
  trials: number | GpuArray<"u32">;
}

/** Options of a negative binomial draw. */
export interface NegativeBinomialOptions extends ChanceOptions {
  /** From 1e-30 to 1e30. It need not be whole. */
  successes: RealParameter;
}

/** Options of a Poisson draw. */
export interface PoissonOptions {
  /**
   * The mean, in (0, 400000]. An exact draw from a pseudo-random engine takes any from 0 up, and
   * its counts saturate at 2^32 - 1.
   */
  lambda: RealParameter;
  /** Draws a true Poisson, where cuRAND's stream rounds a normal at large rates. */
  exact?: boolean;
}

/** Options of an integer draw. */
export interface IntegersOptions<T extends IntegerType> {
  /** The least value. The default is 0. */
  min?: number | bigint | GpuArray<NoInfer<T>>;
  /** One past the greatest value. */
  max: number | bigint | GpuArray<NoInfer<T>>;
  /** `"i32"` unless given, or the type of the array to fill. */
  type?: T;
}

/** Options of a weighted choice. */
export interface ChoiceOptions {
  /** Finite, not negative and not all 0. They need not sum to 1. */
  weights: NumberList | GpuArray<"f32" | "f64">;
}
