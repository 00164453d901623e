import { hasNativeMath, type Module, type Target } from "../../template.ts";
import { distributions } from "../statistics/distributions.wgsl.ts";
import { quantiles } from "../statistics/quantiles.wgsl.ts";
import { tails } from "../statistics/tails.wgsl.ts";
import { arcs } from "./arcs.wgsl.ts";
import type { Backend } from "./backend.ts";
import { bases } from "./bases.wgsl.ts";
import { digamma } from "./digamma.wgsl.ts";
import { erf } from "./erf.wgsl.ts";
import { erfcinv } from "./erfcinv.wgsl.ts";
import { erfcx } from "./erfcx.wgsl.ts";
import { exact } from "./exact.wgsl.ts";
import { exp } from "./exp.wgsl.ts";
import { fixed } from "./fixed/mod.ts";
import { withFormulas } from "./formulas.ts";
import { gamma } from "./gamma.wgsl.ts";
import { hyperbolic } from "./hyperbolic.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { native } from "./native/mod.ts";
import { parts } from "./parts.wgsl.ts";
import { pow } from "./pow.wgsl.ts";
import { quarterTurns } from "./quarter_turns.wgsl.ts";
import { roots } from "./roots.wgsl.ts";
import { rsqrt } from "./rsqrt.wgsl.ts";
import { scaling } from "./scaling.wgsl.ts";
import { stirling } from "./stirling.wgsl.ts";
import { tan } from "./tan.wgsl.ts";
import { trig } from "./trig.wgsl.ts";

const SHARED = [
  scaling,
  exact,
  rsqrt,
  exp,
  log,
  pow,
  quarterTurns,
  trig,
  erf,
  erfcinv,
  bases,
  roots,
  tan,
  arcs,
  hyperbolic,
  erfcx,
  stirling,
  gamma,
  digamma,
  tails,
  quantiles,
  distributions,
];

const backendOf = (target: Target): Backend => hasNativeMath(target) ? native : fixed;

export const backendModules = Object.keys(native.modules).map((name): Module => (target) =>
  backendOf(target).modules[name as keyof Backend["modules"]](target)
);

export const mathF64Modules: Module[] = [
  ...backendModules,
  ...SHARED.map((module): Module => (target) =>
    withFormulas(module(backendOf(target)), backendOf(target))
  ),
  parts,
];
