import { elementary } from "../elementary.ts";
import { type Constants, F64 } from "../spec.ts";

export const output = "wgsl/math/f64/elementary_coefficients.ts";

export const constants = (): Constants =>
  elementary(F64, { asin: 12, atan: 12, sinh: 4, cosh: 4, exp2: 11 });
