import type { Module } from "../../template.ts";
import { erf } from "./erf.wgsl.ts";
import { erfcinv } from "./erfcinv.wgsl.ts";
import { exact } from "./exact.wgsl.ts";
import { exp } from "./exp.wgsl.ts";
import { fixed } from "./fixed/mod.ts";
import { log } from "./log.wgsl.ts";
import { native } from "./native/mod.ts";
import { pow } from "./pow.wgsl.ts";
import { quarterTurns } from "./quarter_turns.wgsl.ts";
import { rsqrt } from "./rsqrt.wgsl.ts";
import { scaling } from "./scaling.wgsl.ts";
import { trig } from "./trig.wgsl.ts";

const SHARED = [scaling, exact, rsqrt, exp, log, pow, quarterTurns, trig, erf, erfcinv];

const functions: Module = (target) => {
  const backend = target.fusedF64 ? native : fixed;
  const own = backend.modules.map((module) => module(target));
  return [...own, ...SHARED.map((module) => module(backend))].join("\n");
};

export const mathF64Modules: Module[] = [functions];
