import type { Module } from "../../template.ts";
import { counts } from "./counts.wgsl.ts";
import { gamma } from "./gamma.wgsl.ts";
import { inversions } from "./inversions.wgsl.ts";
import { slowInversions } from "./slow_inversions.wgsl.ts";
import { truncatedNormal } from "./truncated_normal.wgsl.ts";
import { lawWords } from "./words.wgsl.ts";

/** The parts of the laws that need no state. */
export const lawModules: Module[] = [
  lawWords,
  inversions,
  slowInversions,
  gamma,
  truncatedNormal,
  counts,
];
