import { type Constants, F32 } from "../spec.ts";
import { special } from "../special.ts";

export const output = "wgsl/math/f32/special_coefficients.ts";

export const constants = (): Constants =>
  special(F32, { middle: 12, stirling: 2, digamma: 1, erfcx: 11 });
