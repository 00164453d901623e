import type { Module } from "../template.ts";
import { doubleBuiltins } from "./double.wgsl.ts";
import { longBuiltins } from "./long.wgsl.ts";
import { doubleVectors } from "./components.wgsl.ts";

/** What users' operators and WGSL's builtins are lowered to, where no public routine does it. */
export const notationModules: Module[] = [doubleBuiltins, doubleVectors, longBuiltins];
