import { elementary, oddPart } from "../elementary.ts";
import { type Constants, F64 } from "../spec.ts";

export const output = "wgsl/math/f64/elementary_coefficients.ts";

export const constants = (): Constants => ({
  ...elementary(F64, { asin: 12, atan: 12, sinh: 4, cosh: 4, exp2: 11 }),
  SINH_NEAR: oddPart("sinh", "1", 1, 6, F64),
  TAN_NEAR: oddPart("tan", "1/2", 0.25, 9, F64),
  TANH_NEAR: oddPart("tanh", "1/2", 0.25, 9, F64),
  ASINH_NEAR: oddPart("asinh", "1/2", 0.25, 11, F64),
});
