import type { Resource } from "../core/resource.ts";
import type { GpuArray } from "../gpu/types.ts";
import type { AnyEstimate, Estimate, FullEstimate } from "./estimate_types.ts";

/** The type of a model's output. */
export type OutputType = "f32" | "f64";

/** The type of an output that may be an array: `["f32", 1000]`. */
export type AnyOutputType = OutputType | readonly [element: OutputType, length: number];

/** What {@link monteCarlo} compiles. */
export interface ModelSpec<
  Outputs,
  Buffers,
  Params,
  Tables = never,
  Tallies = never,
  Contract = false,
> {
  /** Values that the body sets once for each path. Each starts at 0. */
  outputs: Outputs;
  /** Read-write arrays of any length. */
  buffers?: Buffers;
  /** Read-only arrays of any length. */
  tables?: Tables;
  /** Each tally's number of bins. The body adds to one by `atomicAdd(&dose[k], weight)`. */
  tallies?: Tallies;
  /** Values that are the same for every path. The body and the helpers see them. */
  params?: Params;
  /** Module-scope WGSL: functions, constants and structs. `PathState` is the type of `state`. */
  helpers?: string;
  /** WGSL statements for one path. `state` is its generator, and `path` its number. */
  body: string;
  /** Lets operators on doubles fuse, as in a CUDA build: faster, with no promise of the same bits. */
  contract?: Contract;
}

/** Scrambled Sobol points: path p is point floor(p / replicates) of replicate p mod replicates. */
export interface SobolSampler {
  /** How many of a path's uniforms and normals come from the point. Any more are pseudo-random. */
  dimensions: number;
  /** How many scramblings, whose means give the error bars: a power of two from 2 to 256, or 16. */
  replicates?: number;
}

/** Where a path's uniforms and normals come from, if not from Philox alone. */
export type Sampler = "antithetic" | { sobol: SobolSampler };

/** The paths of {@link Simulation.sample}. */
export interface SampleOptions {
  /** How many. */
  paths: number | bigint;
  /** Philox's 64-bit seed. The default is 0. */
  seed?: number | bigint;
  /** The number of the first path. The default is 0. */
  firstPath?: number | bigint;
  /** As for a run. */
  sampler?: Sampler;
}

/** Options of {@link Simulation.run}. */
export interface RunOptions<Name extends string = string, Result = Estimate<Name>> {
  /** The number of paths over all shards, up to 2^53. With `targetError`, the most to run. */
  paths: number | bigint;
  /** Philox's 64-bit seed. The default is 0. */
  seed?: number | bigint;
  /** The number of the first path. The default is 0. */
  firstPath?: number | bigint;
  /** Runs only one of `count` nearly equal parts. `index` counts from 0. */
  shard?: { index: number; count: number };
  /** An earlier estimate of the same job. Its paths are not run, and are not in the result. */
  skip?: Result;
  /** An earlier estimate of the same job. Its paths are not run, but count, for targets too. */
  resume?: Result;
  /** Stops early, once each of these outputs has varied and has at most this standard error. */
  targetError?: Partial<Record<Name, number>>;
  /** The fewest paths at which `targetError` may stop the run. */
  minPaths?: number | bigint;
  /** Hears of the estimate so far, several times a second and at the end. A promise is awaited. */
  onProgress?: (estimateSoFar: Result) => unknown;
  /** Cancels the run, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** What a run may be asked beside means. `Name` is a scalar output's, and `Value` a parameter's. */
export interface Questions<Name extends string = string, Value extends string = string> {
  /** Antithetic pairs or Sobol points. The number of paths is then a multiple of 2, or of the replicates. */
  sampler?: Sampler;
  /** The true means of some outputs, which then serve as control variates for the rest. */
  controls?: Partial<Record<Name, number>>;
  /** A step for some f32 or f64 parameters, for central differences on common random numbers. */
  bump?: Partial<Record<Value, number>>;
  /** Probabilities, from 0 to 1, for some outputs. */
  quantiles?: Partial<Record<Name, readonly number[]>>;
}

/** Names a question that is asked for certain. */
export type Asking = {
  [Key in keyof Questions]-?: Record<Key, NonNullable<unknown>>;
}[keyof Questions];

/** Each output's values, path by path. An array output gives a row for each path. */
export type SamplesOf<Outputs> = {
  [Name in keyof Outputs]: GpuArray<
    Outputs[Name] extends OutputType ? Outputs[Name]
      : Outputs[Name] extends readonly [infer Element extends OutputType, number] ? Element
      : never
  >;
};

/** A compiled model. A run with no {@link Questions} gives a `Plain`, and any other a `Full`. */
export interface Simulation<
  Values,
  Name extends string = string,
  Plain extends AnyEstimate = Estimate<Name>,
  Full extends AnyEstimate = FullEstimate<Name>,
  Samples = Record<Name, GpuArray<OutputType>>,
> extends Resource {
  /** Simulates paths with these parameters and buffers. Rejects if an output is not finite. */
  run(
    values: Values,
    options: RunOptions<keyof Samples & string, Plain> & { [Key in keyof Questions]?: undefined },
  ): Promise<Plain>;
  /** Simulates paths, and answers questions of them too. */
  run(
    values: Values,
    options:
      & RunOptions<keyof Samples & string, Full>
      & Questions<Name, keyof Values & string>
      & Asking,
  ): Promise<Full>;
  /** Simulates paths, with questions that may or may not be asked. */
  run(
    values: Values,
    options:
      & RunOptions<keyof Samples & string, Plain | Full>
      & Questions<Name, keyof Values & string>,
  ): Promise<Plain | Full>;
  /** The very values that a run of these paths averages, in new arrays. Returns at once. */
  sample(values: Values, options: SampleOptions): Samples;
}

/** The names among `Outputs` whose types are `Kind`. */
export type NamesOf<Outputs, Kind> =
  & { [Name in keyof Outputs]: Outputs[Name] extends Kind ? Name : never }[keyof Outputs]
  & string;
