import { checkChoice, checkInteger, checkOptions, show } from "../core/values.ts";
import { plainEntries } from "../random/engines/sobol_directions.ts";
import { DIMENSION_ENTRIES } from "../random/engines/sobol.wgsl.ts";
import { MAX_DIMENSIONS } from "../random/settings.ts";
import type { PathRange } from "./estimate_types.ts";
import type { Sampler } from "./types.ts";

export type SamplerKind = "plain" | "antithetic" | "sobol";

/** A checked sampler. */
export interface Sampling {
  readonly kind: SamplerKind;
  readonly dimensions: number;
  readonly replicates: number;
}

const REPLICATES = [2, 4, 8, 16, 32, 64, 128, 256];
const MAX_POINTS = 2 ** 32;

/** `sampler`, if it can serve the paths before `end`. */
export function checkSampler(sampler: Sampler | undefined, end: number): Sampling {
  if (sampler === undefined || sampler === "antithetic") {
    return { kind: sampler ?? "plain", dimensions: 0, replicates: 1 };
  }
  if (typeof sampler !== "object" || !sampler?.sobol) {
    throw new TypeError(
      `sampler must be "antithetic" or { sobol: { dimensions } }; got ${show(sampler)}`,
    );
  }
  const { sobol } = checkOptions("sampler", sampler, ["sobol"]);
  const { replicates = 16 } = checkOptions("sampler.sobol", sobol, ["dimensions", "replicates"]);
  checkChoice("sampler.sobol.replicates", replicates, REPLICATES);
  if (end > replicates * MAX_POINTS) {
    throw new RangeError(
      `${replicates} replicates have ${replicates} x 2^32 paths in all; got firstPath + paths = ${end}`,
    );
  }
  return {
    kind: "sobol",
    dimensions: checkInteger("sampler.sobol.dimensions", sobol.dimensions, 1, MAX_DIMENSIONS),
    replicates,
  };
}

/** Throws unless `range` holds whole pairs, or equally many paths of each replicate. */
export function checkWholeUnits({ kind, replicates }: Sampling, [begin, end]: PathRange): void {
  const [unit, cause] = kind === "antithetic"
    ? [2, "antithetic pairs"]
    : [replicates, `${replicates} replicates`];
  for (const [what, value] of [["firstPath", begin], ["paths", end - begin]] as const) {
    if (value % unit !== 0) {
      throw new RangeError(`With ${cause}, ${what} must be a multiple of ${unit}; got ${value}`);
    }
  }
}

function reversed(word: number): number {
  let result = 0;
  for (let bit = 0; bit < 32; bit++) result = (result << 1) | ((word >>> bit) & 1);
  return result;
}

/**
 * For each dimension, and each byte of a point's Gray code, the xor of the direction numbers that each
 * of its values picks. Their bits are reversed, as the scrambling wants them.
 */
export function sobolTable(dimensions: number): { words: Uint32Array } {
  const entries = plainEntries(dimensions);
  const words = new Uint32Array(1024 * dimensions);
  for (let bit = 0; bit < 32 * dimensions; bit++) {
    const direction = reversed(entries[2 * (DIMENSION_ENTRIES * (bit >> 5) + bit % 32) + 1]);
    const [start, half] = [256 * (bit >> 3), 2 ** (bit % 8)];
    for (let at = start; at < start + half; at++) words[at + half] = words[at] ^ direction;
  }
  return { words };
}
