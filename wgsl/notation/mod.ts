import type { Module } from "../template.ts";
import { doubleBuiltins } from "./double.wgsl.ts";
import { floatBuiltins, floatOperators } from "./float.wgsl.ts";
import { floatShapes } from "./float_shapes.wgsl.ts";
import { longBuiltins } from "./long.wgsl.ts";
import { doubleVectors } from "./components.wgsl.ts";

/** What users' operators and WGSL's builtins are lowered to, where no public routine does it. */
export const notationModules: Module[] = [
  doubleBuiltins,
  doubleVectors,
  longBuiltins,
  floatOperators,
  floatBuiltins,
  floatShapes,
];
