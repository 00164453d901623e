import type { GpuArray } from "../../gpu/types.ts";
import type { curandOrdering, curandRngType, curandStatus } from "./enums.ts";
import type { SobolTables } from "../types.ts";

/** A handle to a generator. Like a null pointer, `null` gives `CURAND_STATUS_NOT_INITIALIZED`. */
export type curandGenerator_t = { readonly type: curandRngType } | null;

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
}
