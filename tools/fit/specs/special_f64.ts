import { type Constants, F64 } from "../spec.ts";
import { special } from "../special.ts";

export const output = "wgsl/math/f64/special_coefficients.ts";

export const constants = (): Constants =>
  special(F64, { middle: 28, stirling: 10, digamma: 7, erfcx: 23 });
