import type { Resource } from "../core/resource.ts";
import type { GpuArray } from "../gpu/types.ts";

/** cuRAND's generators. */
export type EngineName =
  | "philox"
  | "xorwow"
  | "mrg32k3a"
  | "mtgp32"
  | "mt19937"
  | "sobol32"
  | "sobol64";

/** How a generator's lanes are laid out in an array. Only XORWOW has `"seeded"`. */
export type Ordering = "default" | "legacy" | "seeded";

/** Options of a pseudo-random generator. */
export interface PseudoOptions {
  /** From 0 (the default) to 2^64 - 1. */
  seed?: bigint | number;
  /** How many raw values to skip. MTGP32 and MT19937 have none. */
  offset?: bigint | number;
  /** The default is `"default"`. */
  ordering?: Ordering;
}

/**
 * Direction vectors and scramble constants, as `curandGetDirectionVectors32` and
 * `curandGetScrambleConstants32` (or 64) return them.
 */
export interface SobolTables<Words = Uint32Array | BigUint64Array> {
  /** 32 or 64 vectors for each dimension in turn. */
  readonly directions: Words;
  /** One constant a dimension. */
  readonly constants: Words;
}

/** Options of a Sobol generator. */
export interface SobolOptions {
  /** From 1 (the default) to 20000. An array holds each dimension's points in turn. */
  dimensions?: number;
  /** The index of the first point. */
  offset?: bigint | number;
  /** A seed for a linear matrix scramble with a digital shift, or tables such as cuRAND's. */
  scramble?: { readonly seed: bigint | number } | SobolTables;
}

/** The options that the engine `Name` takes. */
export type GeneratorOptions<Name extends EngineName> = Name extends "sobol32" | "sobol64"
  ? SobolOptions
  : Name extends "mtgp32" | "mt19937" ? Omit<PseudoOptions, "offset">
  : PseudoOptions;

/** The types of real-valued draws. */
export type DrawType = "f32" | "f64";

/** Options of a uniform draw. */
export interface UniformOptions<T extends DrawType> {
  /** `"f32"` unless given, or the type of the array to fill. */
  type?: T;
}

/** Options of a normal draw, or of the normal under a log-normal. */
export interface NormalOptions<T extends DrawType> extends UniformOptions<T> {
  /** The default is 0. */
  mean?: number;
  /** The default is 1. */
  stddev?: number;
}

/** A generator's whole state, as plain data that survives JSON. */
export interface SavedGenerator {
  /** The version of this layout. */
  readonly format: number;
  /** The generator's engine. */
  readonly engine: EngineName;
  /** Its seed, last offset set, ordering, dimensions and scrambling. */
  readonly settings: Readonly<Record<string, string | number>>;
  /** How far it has got, in decimal. */
  readonly cursor: string;
  /** The engine's words, in base64. */
  readonly words: string;
  /** A hash of the rest, which shows damage. */
  readonly checksum: string;
}

/**
 * One of cuRAND's streams. Each draw takes a count, or an array to fill, and returns the array at
 * once. A call that throws leaves the generator where it was.
 */
export interface RandomGenerator extends Resource {
  /** Its engine. */
  readonly engine: EngineName;
  /** Raw 32-bit values. Sobol64 has `bits64` instead. */
  bits(n: number | GpuArray<"u32">): GpuArray<"u32">;
  /** Raw 64-bit values, from Sobol64 only. */
  bits64(n: number | GpuArray<"u64">): GpuArray<"u64">;
  /** Values uniform on (0, 1]: never 0, and sometimes exactly 1. */
  uniform<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: UniformOptions<T>,
  ): GpuArray<T>;
  /** Normal values. */
  normal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: NormalOptions<T>,
  ): GpuArray<T>;
  /** The exponentials of normal values. */
  logNormal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: NormalOptions<T>,
  ): GpuArray<T>;
  /** Poisson counts with a mean `lambda` in (0, 400000]. */
  poisson(n: number | GpuArray<"u32">, options: { lambda: number }): GpuArray<"u32">;
  /** Starts afresh with this seed, at the last offset set. */
  setSeed(seed: bigint | number): void;
  /** Starts afresh at this offset. */
  setOffset(offset: bigint | number): void;
  /** Starts afresh with this ordering, at the last offset set. */
  setOrdering(ordering: Ordering): void;
  /** Its state at the time of the call, for `restoreGenerator`. */
  save(): Promise<SavedGenerator>;
}
