import type { Module } from "../../template.ts";
import { floatBits } from "./bits.wgsl.ts";
import { erf } from "./erf.wgsl.ts";
import { erfcinv } from "./erfcinv.wgsl.ts";
import { exact } from "./exact.wgsl.ts";
import { exp } from "./exp.wgsl.ts";
import { fmod } from "./fmod.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { pairs } from "./pairs.wgsl.ts";
import { pow } from "./pow.wgsl.ts";
import { round } from "./round.wgsl.ts";
import { rsqrt } from "./rsqrt.wgsl.ts";
import { sincos } from "./sincos.wgsl.ts";

export const mathF32Modules: Module[] = [
  floatBits,
  pairs,
  round,
  fmod,
  exact,
  rsqrt,
  exp,
  log,
  pow,
  sincos,
  erf,
  erfcinv,
];
