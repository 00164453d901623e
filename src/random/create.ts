import { contextOf, type Gpu } from "../gpu/gpu.ts";
import { checkArity } from "../core/arity.ts";
import { checkChoice } from "../core/values.ts";
import type { EngineKind } from "./engines/engine.ts";
import { mrg32k3a, xorwow } from "./engines/lanes.ts";
import { mt19937 } from "./engines/mt19937.ts";
import { mtgp32 } from "./engines/mtgp32.ts";
import { philox } from "./engines/philox.ts";
import { sobol32, sobol64 } from "./engines/sobol.ts";
import { generatorOf } from "./generator.ts";
import { damaged, decodeSaved } from "./saved.ts";
import { checkSettings } from "./settings.ts";
import type {
  EngineName,
  GeneratorOptions,
  PseudoOptions,
  RandomGenerator,
  SavedGenerator,
} from "./types.ts";

const KINDS: readonly EngineKind[] = [philox, xorwow, mrg32k3a, mtgp32, mt19937, sobol32, sobol64];

/**
 * A generator whose streams are cuRAND's, through any sequence of calls. The stream of a seed is
 * the same in every release.
 *
 * @example
 * ```ts
 * import { createGenerator, openGpu } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using rng = createGenerator(gpu, "xorwow", { seed: 7n });
 * using z = rng.normal(1000, { mean: 0, stddev: 2 });
 * console.log((await z.read())[0]);
 * ```
 * @throws {TypeError} If the engine is unknown, or does not have one of the options.
 */
export function createGenerator<Name extends EngineName>(
  gpu: Gpu,
  engine: Name,
  options?: GeneratorOptions<Name>,
): RandomGenerator {
  checkArity("createGenerator", arguments, 3);
  const context = contextOf(gpu);
  checkChoice("A generator's engine", engine, KINDS.map(({ name }) => name));
  const kind = KINDS.find(({ name }) => name === engine)!;
  return generatorOf(context, kind, checkSettings(kind, options === undefined ? {} : options));
}

/**
 * The same as `createGenerator(gpu, "philox", options)`, for a page: a bundle that calls only this
 * leaves out the Sobol and Twister engines and their tables.
 */
export function createPhilox(gpu: Gpu, options: PseudoOptions = {}): RandomGenerator {
  checkArity("createPhilox", arguments, 2);
  return generatorOf(contextOf(gpu), philox, checkSettings(philox, options));
}

/**
 * A generator that goes on from where `saved` was taken, on any adapter.
 *
 * @example
 * ```ts
 * import { createGenerator, openGpu, restoreGenerator } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * using rng = createGenerator(gpu, "philox", { seed: 7n });
 * const text = JSON.stringify(await rng.save());
 * using again = restoreGenerator(gpu, JSON.parse(text));
 * ```
 * @throws {RangeError} If `saved` is damaged, or of a format that this release does not know.
 */
export function restoreGenerator(gpu: Gpu, saved: SavedGenerator): RandomGenerator {
  checkArity("restoreGenerator", arguments, 2);
  const context = contextOf(gpu);
  const { kind, settings, progress } = decodeSaved(saved, KINDS);
  const stream = kind.create(context, settings);
  if (stream.restore(progress)) return generatorOf(context, kind, settings, stream);
  stream.release();
  throw damaged(
    `a cursor of ${progress.cursor} with ${progress.words.length} words is no state of ${kind.name}`,
  );
}
