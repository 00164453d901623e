import { blockCollectives } from "./block/collectives.wgsl.ts";
import { widening } from "./block/widening.wgsl.ts";
import { castModules } from "./cast/mod.ts";
import { doubleModules } from "./double/mod.ts";
import { int64Modules } from "./int64/mod.ts";
import { mathF32Modules } from "./math/f32/mod.ts";
import { mathF64Modules } from "./math/f64/mod.ts";
import { notationModules } from "./notation/mod.ts";
import { paths } from "./paths.wgsl.ts";
import { primitives } from "./primitives.wgsl.ts";
import { randomModules } from "./random/mod.ts";
import { tally } from "./tally.wgsl.ts";
import type { Module } from "./template.ts";
import { tileModules } from "./tile/mod.ts";
import { triples } from "./triples.wgsl.ts";

/** Every module that the linker draws on, apart from the random engines. */
export const library: Module[] = [
  primitives,
  ...int64Modules,
  ...doubleModules,
  ...castModules,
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
