import type { Module } from "../../template.ts";
import { arcs } from "./arcs.wgsl.ts";
import { bases } from "./bases.wgsl.ts";
import { floatBits } from "./bits.wgsl.ts";
import { digamma } from "./digamma.wgsl.ts";
import { erf } from "./erf.wgsl.ts";
import { erfcinv } from "./erfcinv.wgsl.ts";
import { erfcx } from "./erfcx.wgsl.ts";
import { exact } from "./exact.wgsl.ts";
import { exp } from "./exp.wgsl.ts";
import { fmod } from "./fmod.wgsl.ts";
import { gamma } from "./gamma.wgsl.ts";
import { hyperbolic } from "./hyperbolic.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { longPairs } from "./long_pairs.wgsl.ts";
import { pairs } from "./pairs.wgsl.ts";
import { pow } from "./pow.wgsl.ts";
import { roots } from "./roots.wgsl.ts";
import { round } from "./round.wgsl.ts";
import { rounded } from "./rounded.wgsl.ts";
import { rsqrt } from "./rsqrt.wgsl.ts";
import { sincos } from "./sincos.wgsl.ts";
import { tan } from "./tan.wgsl.ts";

/** Those whose public results are exact or correctly rounded, and what they are built on. */
export const exactF32Modules: Module[] = [floatBits, pairs, round, fmod, exact, rounded];

export const mathF32Modules: Module[] = [
  ...exactF32Modules,
  rsqrt,
  exp,
  log,
  pow,
  sincos,
  erf,
  erfcinv,
  longPairs,
  bases,
  roots,
  tan,
  arcs,
  hyperbolic,
  erfcx,
  gamma,
  digamma,
];
