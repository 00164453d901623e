import type { Context } from "../../run/context.ts";
import { contextOf, type Gpu } from "../../gpu/gpu.ts";
import { checkArity } from "../../core/arity.ts";
import { checkInteger, checkOptions } from "../../core/values.ts";
import { isPoissonRate } from "../distributions/poisson.ts";
import { directionVectors, discreteTable, scrambleConstants } from "./tables.ts";
import { curandDirectionVectorSet, curandRngType, curandStatus } from "./enums.ts";
import { CurandGenerator } from "./generator.ts";
import type { curandGenerator_t, CurandOptions, ICurand } from "./types.ts";
import type { EngineKind, Settings } from "../engines/engine.ts";
import { mrg32k3a, xorwow } from "../engines/lanes.ts";
import { mt19937 } from "../engines/mt19937.ts";
import { mtgp32 } from "../engines/mtgp32.ts";
import { philox } from "../engines/philox.ts";
import { sobol32, sobol64 } from "../engines/sobol.ts";
import { checkTables, MAX_DIMENSIONS } from "../settings.ts";
import type { SobolTables } from "../types.ts";

function scrambleFor(kind: EngineKind, tables?: SobolTables): Settings["scramble"] {
  if (tables === undefined) return { seed: 0n };
  return checkTables(kind, tables, Math.min(MAX_DIMENSIONS, tables.constants?.length || 1));
}

/** The caller's tables, if any. Throws for those that a generator would refuse. */
function usable<Tables extends SobolTables>(kind: EngineKind, tables?: Tables): Tables | undefined {
  scrambleFor(kind, tables);
  return tables;
}

function createFor(context: Context, type: curandRngType, options: CurandOptions): CurandGenerator {
  const create = (kind: EngineKind, scramble?: Settings["scramble"]) =>
    new CurandGenerator(context, kind, scramble);
  switch (type) {
    case curandRngType.CURAND_RNG_PSEUDO_DEFAULT:
    case curandRngType.CURAND_RNG_PSEUDO_XORWOW:
      return create(xorwow);
    case curandRngType.CURAND_RNG_PSEUDO_MRG32K3A:
      return create(mrg32k3a);
    case curandRngType.CURAND_RNG_PSEUDO_MTGP32:
      return create(mtgp32);
    case curandRngType.CURAND_RNG_PSEUDO_MT19937:
      return create(mt19937);
    case curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10:
      return create(philox);
    case curandRngType.CURAND_RNG_QUASI_DEFAULT:
    case curandRngType.CURAND_RNG_QUASI_SOBOL32:
      return create(sobol32);
    case curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return create(sobol32, scrambleFor(sobol32, options.scramble32));
    case curandRngType.CURAND_RNG_QUASI_SOBOL64:
      return create(sobol64);
    case curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return create(sobol64, scrambleFor(sobol64, options.scramble64));
    default:
      throw new TypeError("Unknown generator type");
  }
}

function statusOf(call: () => curandStatus): curandStatus {
  try {
    return call();
  } catch (error) {
    if (error instanceof TypeError) return curandStatus.CURAND_STATUS_TYPE_ERROR;
    if (error instanceof RangeError) return curandStatus.CURAND_STATUS_OUT_OF_RANGE;
    return curandStatus.CURAND_STATUS_INTERNAL_ERROR;
  }
}

/** What `make` gives, under the name `key` and beside its status. */
function made<Key extends string, Value>(key: Key, make: () => Value) {
  let value: Value | null = null;
  const status = statusOf(() => {
    value = make();
    return curandStatus.CURAND_STATUS_SUCCESS;
  });
  return { status, [key]: value } as { status: curandStatus } & Record<Key, Value | null>;
}

/** Whether `set`, which must be of `bits` bits, is scrambled. */
function isScrambled(set: curandDirectionVectorSet, bits: 32 | 64): boolean {
  const plain = curandDirectionVectorSet[`CURAND_DIRECTION_VECTORS_${bits}_JOEKUO6`];
  return checkInteger("set", set, plain, plain + 1) !== plain;
}

const VERSION = 10400;

const distributions = new WeakSet<object>();
const generators = new WeakMap<object, { context: Context; generator: CurandGenerator }>();

function on(handle: curandGenerator_t, call: (generator: CurandGenerator) => curandStatus) {
  const entry = handle && generators.get(handle);
  if (!entry || entry.context.disposed) return curandStatus.CURAND_STATUS_NOT_INITIALIZED;
  return statusOf(() => call(entry.generator));
}

/**
 * cuRAND's host API on `gpu`, for code that is being ported. Its calls return cuRAND's statuses and
 * never throw; a failure on the device rejects the next promise, as with every other call.
 *
 * @example
 * ```ts
 * import { curand, curandRngType, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const api = curand(gpu);
 * const { generator } = api.curandCreateGenerator(curandRngType.CURAND_RNG_PSEUDO_XORWOW);
 * using out = gpu.alloc("f32", 1000);
 * console.log(api.curandGenerateNormal(generator, out, 1000, 0, 1)); // 0, for success
 * api.curandDestroyGenerator(generator);
 * ```
 * @param options Without cuRAND's tables, the scrambled Sobol types use Lanewise's scrambling with
 * seed 0, and so differ from cuRAND's.
 */
export function curand(gpu: Gpu, options: CurandOptions = {}): ICurand {
  checkArity("curand", arguments, 2);
  const context = contextOf(gpu);
  checkOptions("curand's options", options, ["scramble32", "scramble64"]);
  return {
    curandCreateGenerator(type) {
      const handle = Object.freeze({ type });
      const status = statusOf(() => {
        if (context.disposed) return curandStatus.CURAND_STATUS_INITIALIZATION_FAILED;
        generators.set(handle, { context, generator: createFor(context, type, options) });
        return curandStatus.CURAND_STATUS_SUCCESS;
      });
      return { status, generator: generators.has(handle) ? handle : null };
    },
    curandDestroyGenerator: (handle) =>
      on(handle, (generator) => {
        generator.release();
        generators.delete(handle!);
        return curandStatus.CURAND_STATUS_SUCCESS;
      }),
    curandSetPseudoRandomGeneratorSeed: (handle, seed) => on(handle, (g) => g.setSeed(seed)),
    curandSetGeneratorOffset: (handle, offset) => on(handle, (g) => g.setOffset(offset)),
    curandSetGeneratorOrdering: (handle, order) => on(handle, (g) => g.setOrdering(order)),
    curandSetQuasiRandomGeneratorDimensions: (handle, count) =>
      on(handle, (g) => g.setDimensions(count)),
    curandGenerate: (handle, out, n) => on(handle, (g) => g.bits(out, n, "u32")),
    curandGenerateLongLong: (handle, out, n) => on(handle, (g) => g.bits(out, n, "u64")),
    curandGenerateUniform: (handle, out, n) => on(handle, (g) => g.uniform(out, n, "f32")),
    curandGenerateUniformDouble: (handle, out, n) => on(handle, (g) => g.uniform(out, n, "f64")),
    curandGenerateNormal: (handle, out, n, mean, stddev) =>
      on(handle, (g) => g.normal(out, n, "normal", "f32", mean, stddev)),
    curandGenerateNormalDouble: (handle, out, n, mean, stddev) =>
      on(handle, (g) => g.normal(out, n, "normal", "f64", mean, stddev)),
    curandGenerateLogNormal: (handle, out, n, mean, stddev) =>
      on(handle, (g) => g.normal(out, n, "logNormal", "f32", mean, stddev)),
    curandGenerateLogNormalDouble: (handle, out, n, mean, stddev) =>
      on(handle, (g) => g.normal(out, n, "logNormal", "f64", mean, stddev)),
    curandGeneratePoisson: (handle, out, n, lambda) => on(handle, (g) => g.poisson(out, n, lambda)),
    curandCreatePoissonDistribution: (lambda) =>
      made("distribution", () => {
        if (typeof lambda !== "number" || !isPoissonRate(lambda)) throw new RangeError("lambda");
        const distribution = gpu.upload(discreteTable(lambda, context.target.reproducible));
        distributions.add(distribution);
        return distribution;
      }),
    curandDestroyDistribution(distribution) {
      if (!distributions.delete(distribution!)) return curandStatus.CURAND_STATUS_NOT_INITIALIZED;
      distribution!.dispose();
      return curandStatus.CURAND_STATUS_SUCCESS;
    },
    curandGetDirectionVectors32: (set) =>
      made("vectors", () => {
        const scrambled = isScrambled(set, 32);
        return (scrambled && usable(sobol32, options.scramble32)?.directions.slice()) ||
          directionVectors(32, scrambled);
      }),
    curandGetScrambleConstants32: () =>
      made(
        "constants",
        () => usable(sobol32, options.scramble32)?.constants.slice() ?? scrambleConstants(32),
      ),
    curandGetDirectionVectors64: (set) =>
      made("vectors", () => {
        const scrambled = isScrambled(set, 64);
        return (scrambled && usable(sobol64, options.scramble64)?.directions.slice()) ||
          directionVectors(64, scrambled);
      }),
    curandGetScrambleConstants64: () =>
      made(
        "constants",
        () => usable(sobol64, options.scramble64)?.constants.slice() ?? scrambleConstants(64),
      ),
    curandGetVersion: () => ({ status: curandStatus.CURAND_STATUS_SUCCESS, version: VERSION }),
  };
}
