import { blockCollectives } from "./block/collectives.wgsl.ts";
import { widening } from "./block/widening.wgsl.ts";
import { castModules } from "./cast/mod.ts";
import { doubleModules } from "./double/mod.ts";
import { int64Modules } from "./int64/mod.ts";
import { exactF32Modules, mathF32Modules } from "./math/f32/mod.ts";
import { backendModules, mathF64Modules } from "./math/f64/mod.ts";
import { floatEstimates, floatOperators } from "./notation/float.wgsl.ts";
import { notationModules } from "./notation/mod.ts";
import { paths } from "./paths.wgsl.ts";
import { primitives } from "./primitives.wgsl.ts";
import { randomModules } from "./random/mod.ts";
import { normal } from "./random/normal.wgsl.ts";
import { uniform } from "./random/uniform.wgsl.ts";
import { tally } from "./tally.wgsl.ts";
import type { Module } from "./template.ts";
import { tileModules } from "./tile/mod.ts";
import { triples } from "./triples.wgsl.ts";

/** Every module that the linker draws on, apart from the random engines. A name is its first one's. */
export const library: Module[] = [
  primitives,
  ...int64Modules,
  ...doubleModules,
  ...castModules,
  floatEstimates,
  ...mathF32Modules,
  ...mathF64Modules,
  ...notationModules,
  ...randomModules,
  ...tileModules,
  blockCollectives,
  widening,
  tally,
  triples,
  paths,
];

/**
 * What a reproducible target does to a module's f32 operations: nothing, where its results are the
 * same on every adapter as they are; `light` fences, where it meets only normal numbers and zeros;
 * or else all that IEEE 754 asks.
 */
export type FloatCare = "none" | "light" | "ieee";

const SAME_EVERYWHERE = new Set([
  primitives,
  ...int64Modules,
  ...doubleModules,
  ...castModules,
  ...exactF32Modules,
  floatOperators,
  uniform,
  ...tileModules,
  blockCollectives,
]);

const ON_NORMALS = new Set([...backendModules, floatEstimates, normal]);

export const floatCareOf = (module: Module): FloatCare =>
  SAME_EVERYWHERE.has(module) ? "none" : ON_NORMALS.has(module) ? "light" : "ieee";
