import type { Resource } from "../core/resource.ts";
import type { GpuArray } from "../gpu/types.ts";
import type {
  BetaOptions,
  BinomialOptions,
  ChanceOptions,
  ChoiceOptions,
  DirichletOptions,
  FreedomOptions,
  GaussianOptions,
  IntegersOptions,
  IntegerType,
  IntervalOptions,
  LocationOptions,
  MultivariateNormalOptions,
  NegativeBinomialOptions,
  PoissonOptions,
  ScaleOptions,
  ShapeOptions,
  TruncatedNormalOptions,
} from "./distributions/types.ts";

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
  /** Uniform values, by default on (0, 1]: never 0, and sometimes exactly 1. */
  uniform<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: IntervalOptions<T>,
  ): GpuArray<T>;
  /** Normal values, whose parameters may be arrays. */
  normal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: NormalOptions<T> | GaussianOptions<T>,
  ): GpuArray<T>;
  /** The exponentials of normal values, whose parameters may be arrays. */
  logNormal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: NormalOptions<T> | GaussianOptions<T>,
  ): GpuArray<T>;
  /** Poisson counts. With `exact`, or an array of rates, they are a true Poisson at any rate. */
  poisson(n: number | GpuArray<"u32">, options: PoissonOptions): GpuArray<"u32">;
  /** Poisson counts with a mean `lambda` in (0, 400000]. */
  poisson(n: number | GpuArray<"u32">, options: { lambda: number }): GpuArray<"u32">;
  /** Exponential values, of mean `scale`. */
  exponential<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: ScaleOptions<T>,
  ): GpuArray<T>;
  /** Gamma values, of mean `shape * scale`. */
  gamma<T extends DrawType = "f32">(n: number | GpuArray<T>, options: ShapeOptions<T>): GpuArray<T>;
  /** Beta values, of mean `a / (a + b)`. */
  beta<T extends DrawType = "f32">(n: number | GpuArray<T>, options: BetaOptions<T>): GpuArray<T>;
  /** Chi-square values. */
  chiSquare<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: FreedomOptions<T>,
  ): GpuArray<T>;
  /** Values of Student's t. */
  studentT<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: FreedomOptions<T>,
  ): GpuArray<T>;
  /** Weibull values: one passes x with a chance of `exp(-(x / scale) ** shape)`. */
  weibull<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: ShapeOptions<T>,
  ): GpuArray<T>;
  /** Pareto values from `scale` up, as SciPy's: one passes x with a chance of `(scale / x) ** shape`. */
  pareto<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: ShapeOptions<T>,
  ): GpuArray<T>;
  /** Laplace, or double exponential, values. */
  laplace<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: LocationOptions<T>,
  ): GpuArray<T>;
  /** Cauchy values. */
  cauchy<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: LocationOptions<T>,
  ): GpuArray<T>;
  /** Logistic values. */
  logistic<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: LocationOptions<T>,
  ): GpuArray<T>;
  /** Gumbel values, with the long tail to the right. */
  gumbel<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options?: LocationOptions<T>,
  ): GpuArray<T>;
  /** Normal values, given that they lie from `min` to `max`. */
  truncatedNormal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: TruncatedNormalOptions<T>,
  ): GpuArray<T>;
  /** `n` rows of correlated normals, one after another, or as many as fill the array. */
  multivariateNormal<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: MultivariateNormalOptions<T>,
  ): GpuArray<T>;
  /** `n` rows of shares that sum to 1, one after another, or as many as fill the array. */
  dirichlet<T extends DrawType = "f32">(
    n: number | GpuArray<T>,
    options: DirichletOptions<T>,
  ): GpuArray<T>;
  /** 1 with a chance of `p`, and else 0. */
  bernoulli(n: number | GpuArray<"u32">, options: ChanceOptions): GpuArray<"u32">;
  /** The successes in `trials`. */
  binomial(n: number | GpuArray<"u32">, options: BinomialOptions): GpuArray<"u32">;
  /** The trials up to and including the first success. Counts saturate at 2^32 - 1. */
  geometric(n: number | GpuArray<"u32">, options: ChanceOptions): GpuArray<"u32">;
  /** The failures before `successes` successes. Counts saturate at 2^32 - 1. */
  negativeBinomial(n: number | GpuArray<"u32">, options: NegativeBinomialOptions): GpuArray<"u32">;
  /** Integers from `min` up to, but not including, `max`, with no bias. */
  integers<T extends IntegerType = "i32">(
    n: number | GpuArray<T>,
    options: IntegersOptions<T>,
  ): GpuArray<T>;
  /** Indices into `weights`, with replacement, each with a chance in proportion to its weight. */
  choice(n: number | GpuArray<"u32">, options: ChoiceOptions): GpuArray<"u32">;
  /** The integers from 0 to n - 1, in an order drawn evenly from all. */
  permutation(n: number | GpuArray<"u32">): GpuArray<"u32">;
  /** Starts afresh with this seed, at the last offset set. */
  setSeed(seed: bigint | number): void;
  /** Starts afresh at this offset. */
  setOffset(offset: bigint | number): void;
  /** Starts afresh with this ordering, at the last offset set. */
  setOrdering(ordering: Ordering): void;
  /** Its state at the time of the call, for `restoreGenerator`. */
  save(): Promise<SavedGenerator>;
}
