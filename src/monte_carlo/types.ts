import type { Resource } from "../core/resource.ts";

/** The type of a model's output. */
export type OutputType = "f32" | "f64";

/** What {@link monteCarlo} compiles. */
export interface ModelSpec<Outputs, Buffers, Params> {
  /** Values that the body sets once for each path. Each starts at 0. */
  outputs: Outputs;
  /** Read-write arrays of any length. */
  buffers?: Buffers;
  /** Values that are the same for every path. The body and the helpers see them. */
  params?: Params;
  /** Module-scope WGSL: functions, constants and structs. */
  helpers?: string;
  /** WGSL statements for one path. `state` is its Philox state, and `path` its number. */
  body: string;
  /** Lets operators on doubles fuse, as in a CUDA build: faster, with no promise of the same bits. */
  contract?: boolean;
}

/** What is known of one output. The variance and standard error are NaN below two paths. */
export interface OutputEstimate {
  /** The mean over all paths. */
  readonly mean: number;
  /** The sample variance of one path's value. */
  readonly variance: number;
  /** The standard error of the mean. */
  readonly standardError: number;
}

/** Paths from the first number up to, but not including, the second. */
export type PathRange = readonly [begin: number, end: number];

/** The result of a simulation, or of part of one. It is plain data, and survives JSON. */
export interface Estimate<Name extends string = string> {
  /** The version of this layout. */
  readonly format: 1;
  /** A hash of the model, its values and the seed. Only estimates that share it merge. */
  readonly fingerprint: string;
  /** The number of paths. */
  readonly paths: number;
  /** Which paths they are, in order. */
  readonly ranges: readonly PathRange[];
  /** Each output's mean, variance and standard error. */
  readonly outputs: Readonly<Record<Name, OutputEstimate>>;
  /** The sample covariance of one path's values, for each two outputs. */
  readonly covariance: Readonly<Record<Name, Readonly<Record<Name, number>>>>;
  /** The unrounded sums that merging needs. */
  readonly exact: { readonly names: readonly Name[]; readonly totals: readonly string[] };
  /** A hash of what merging reads, which shows damage. */
  readonly checksum: string;
}

/** Options of {@link Simulation.run}. */
export interface RunOptions<Name extends string = string> {
  /** The number of paths over all shards, up to 2^53. With `targetError`, the most to run. */
  paths: number | bigint;
  /** Philox's 64-bit seed. The default is 0. */
  seed?: number | bigint;
  /** The number of the first path. The default is 0. */
  firstPath?: number | bigint;
  /** Runs only one of `count` nearly equal parts. `index` counts from 0. */
  shard?: { index: number; count: number };
  /** An earlier estimate of the same job. Its paths are not run, and are not in the result. */
  skip?: Estimate<Name>;
  /** Stops early, once each of these outputs has at most this standard error. */
  targetError?: Partial<Record<Name, number>>;
  /** Hears of the estimate so far, several times a second and at the end. A promise is awaited. */
  onProgress?: (estimateSoFar: Estimate<Name>) => unknown;
  /** Cancels the run, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** A compiled model. */
export interface Simulation<Values, Name extends string = string> extends Resource {
  /** Simulates paths with these parameters and buffers. Rejects if an output is not finite. */
  run(values: Values, options: RunOptions<Name>): Promise<Estimate<Name>>;
}
