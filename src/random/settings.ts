import { storedTypeOf, typedArrayName } from "../gpu/types.ts";
import { checkChoice, checkInteger, checkInteger64, checkOptions, show } from "../core/values.ts";
import { DEFAULT_SETTINGS, type EngineKind, type Settings } from "./engines/engine.ts";
import type { PseudoOptions, SobolOptions, SobolTables } from "./types.ts";

export const MAX_DIMENSIONS = 20000;

/** A copy of the first `dimensions` of a caller's tables, which may then change freely. */
export function checkTables(
  kind: EngineKind,
  tables: SobolTables,
  dimensions: number,
): SobolTables {
  const copy = (name: keyof SobolTables, needed: number) => {
    const words = tables[name];
    if (storedTypeOf(words) !== kind.bits) {
      throw new TypeError(
        `scramble.${name} of ${kind.name} must be a ${typedArrayName(kind.bits)}; got ${
          show(words)
        }`,
      );
    }
    if (words.length < needed) {
      throw new RangeError(
        `scramble.${name} has ${words.length} values, and ${dimensions} dimensions need ${needed}`,
      );
    }
    return words.slice(0, needed);
  };
  const width = kind.bits === "u32" ? 32 : 64;
  return {
    directions: copy("directions", width * dimensions),
    constants: copy("constants", dimensions),
  };
}

function checkScramble(kind: EngineKind, scramble: SobolOptions["scramble"], dimensions: number) {
  if (scramble === undefined) return undefined;
  const given = checkOptions("scramble", scramble, ["seed", "directions", "constants"]);
  const { seed, ...tables } = given as { seed?: unknown } & SobolTables;
  if (tables.directions === undefined && tables.constants === undefined) {
    return { seed: checkInteger64("scramble.seed", seed) };
  }
  if (seed !== undefined) throw new TypeError("scramble takes a seed or tables, and got both");
  return checkTables(kind, tables, dimensions);
}

/** The settings that `options` give a generator of `kind`. */
export function checkSettings(kind: EngineKind, options: PseudoOptions & SobolOptions): Settings {
  checkOptions(`The options of ${kind.name}`, options, kind.options);
  const {
    seed = DEFAULT_SETTINGS.seed,
    offset = DEFAULT_SETTINGS.offset,
    ordering = DEFAULT_SETTINGS.ordering,
    dimensions = DEFAULT_SETTINGS.dimensions,
  } = options;
  return {
    seed: checkInteger64("A seed", seed),
    offset: checkInteger64("An offset", offset),
    ordering: checkChoice(`The ordering of ${kind.name}`, ordering, kind.orderings),
    dimensions: checkInteger("dimensions", dimensions, 1, MAX_DIMENSIONS),
    scramble: checkScramble(kind, options.scramble, dimensions),
  };
}
