import type { GpuArray } from "../../gpu/types.ts";
import type {
  curandDirectionVectorSet,
  curandOrdering,
  curandRngType,
  curandStatus,
} from "./enums.ts";
import type { SobolTables } from "../types.ts";

/** A handle to a generator. Like a null pointer, `null` gives `CURAND_STATUS_NOT_INITIALIZED`. */
export type curandGenerator_t = { readonly type: curandRngType } | null;

/** A distribution for `curand_discrete`: an array to pass to a kernel as a `"u32"` table. */
export type curandDiscreteDistribution_t = GpuArray<"u32"> | null;

/** Options of {@link curand}: cuRAND's own scrambling tables, where the caller has them. */
export interface CurandOptions {
  /** For `CURAND_RNG_QUASI_SCRAMBLED_SOBOL32`. */
  scramble32?: SobolTables<Uint32Array>;
  /** For `CURAND_RNG_QUASI_SCRAMBLED_SOBOL64`. */
  scramble64?: SobolTables<BigUint64Array>;
}

/**
 * cuRAND's host API, with its behaviour and statuses. No call throws. Each generate call fills the
 * first `n` elements of `out`.
 */
export interface ICurand {
  /** A new generator, or `null` beside a status that is not success. */
  curandCreateGenerator(
    type: curandRngType,
  ): { status: curandStatus; generator: curandGenerator_t };
  /** Frees a generator. */
  curandDestroyGenerator(generator: curandGenerator_t): curandStatus;
  /** Changes the seed. As in cuRAND, most generators do not rewind: set the offset too. */
  curandSetPseudoRandomGeneratorSeed(
    generator: curandGenerator_t,
    seed: bigint | number,
  ): curandStatus;
  /** Moves to an offset. */
  curandSetGeneratorOffset(generator: curandGenerator_t, offset: bigint | number): curandStatus;
  /** Changes the ordering. */
  curandSetGeneratorOrdering(generator: curandGenerator_t, order: curandOrdering): curandStatus;
  /** Changes a Sobol generator's dimensions, from 1 to 20000. */
  curandSetQuasiRandomGeneratorDimensions(
    generator: curandGenerator_t,
    dimensions: number,
  ): curandStatus;
  /** Raw 32-bit values. */
  curandGenerate(
    generator: curandGenerator_t,
    out: GpuArray<"u32">,
    n: bigint | number,
  ): curandStatus;
  /** Raw 64-bit values, from the 64-bit Sobol generators. */
  curandGenerateLongLong(
    generator: curandGenerator_t,
    out: GpuArray<"u64">,
    n: bigint | number,
  ): curandStatus;
  /** Values uniform on (0, 1]. */
  curandGenerateUniform(
    generator: curandGenerator_t,
    out: GpuArray<"f32">,
    n: bigint | number,
  ): curandStatus;
  /** Doubles uniform on (0, 1]. */
  curandGenerateUniformDouble(
    generator: curandGenerator_t,
    out: GpuArray<"f64">,
    n: bigint | number,
  ): curandStatus;
  /** Normal values. */
  curandGenerateNormal(
    generator: curandGenerator_t,
    out: GpuArray<"f32">,
    n: bigint | number,
    mean: number,
    stddev: number,
  ): curandStatus;
  /** Normal doubles. */
  curandGenerateNormalDouble(
    generator: curandGenerator_t,
    out: GpuArray<"f64">,
    n: bigint | number,
    mean: number,
    stddev: number,
  ): curandStatus;
  /** Log-normal values. */
  curandGenerateLogNormal(
    generator: curandGenerator_t,
    out: GpuArray<"f32">,
    n: bigint | number,
    mean: number,
    stddev: number,
  ): curandStatus;
  /** Log-normal doubles. */
  curandGenerateLogNormalDouble(
    generator: curandGenerator_t,
    out: GpuArray<"f64">,
    n: bigint | number,
    mean: number,
    stddev: number,
  ): curandStatus;
  /** Poisson counts. */
  curandGeneratePoisson(
    generator: curandGenerator_t,
    out: GpuArray<"u32">,
    n: bigint | number,
    lambda: number,
  ): curandStatus;
  /** The Poisson distribution of a rate in (0, 400000], or `null` beside a status that is not success. */
  curandCreatePoissonDistribution(
    lambda: number,
  ): { status: curandStatus; distribution: curandDiscreteDistribution_t };
  /** Frees a distribution. */
  curandDestroyDistribution(distribution: curandDiscreteDistribution_t): curandStatus;
  /** 32 vectors for each of 20000 dimensions in turn. The scrambled set is the one that the generators use. */
  curandGetDirectionVectors32(
    set: curandDirectionVectorSet,
  ): { status: curandStatus; vectors: Uint32Array | null };
  /** The constant of each dimension that the scrambled 32-bit generators use. */
  curandGetScrambleConstants32(): { status: curandStatus; constants: Uint32Array | null };
  /** 64 vectors for each of 20000 dimensions in turn. The scrambled set is the one that the generators use. */
  curandGetDirectionVectors64(
    set: curandDirectionVectorSet,
  ): { status: curandStatus; vectors: BigUint64Array | null };
  /** The constant of each dimension that the scrambled 64-bit generators use. */
  curandGetScrambleConstants64(): { status: curandStatus; constants: BigUint64Array | null };
  /** The release of cuRAND whose streams these are: 10400, for 10.4.0. */
  curandGetVersion(): { status: curandStatus; version: number };
}
