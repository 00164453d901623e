import { type Constants, F64, polynomial } from "../spec.ts";
import { special } from "../special.ts";

export const output = "wgsl/math/f64/special_coefficients.ts";

export const constants = (): Constants => ({
  ...special(F64, { middle: 28, stirling: 10, digamma: 7, erfcx: 23 }),
  GAMMA_NEAR: polynomial("(1 / gamma(2 + v) - 1) / v for |v| <= 1/2.", {
    f: (v) => v.add(2).unary("gamma").pow(-1).sub(1).div(v),
    weight: (v) => v,
    interval: [-0.5, 0.5],
    degree: 13,
    format: F64,
  }),
});
