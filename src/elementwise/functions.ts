import { unary, type UnaryCall } from "./float_call.ts";

/** The math library's functions on arrays. */
export interface MathFunctions {
  /** e to the power x, within 1 ulp. */
  readonly exp: UnaryCall;
  /** The natural logarithm, within 1 ulp. */
  readonly log: UnaryCall;
}

export const functions: MathFunctions = {
  exp: unary("math.exp", { f32: "expf", f64: "dexp" }),
  log: unary("math.log", { f32: "logf", f64: "dlog" }),
};
