// Written by `deno task math` from the descriptors in tools/math.

import type { BinaryCall, UnaryCall } from "./float_call.ts";
import {
  calls,
  type ExponentCall,
  type PairCall,
  type ScalingCall,
  type SplitCall,
} from "./math_calls.ts";

/**
 * The math library's functions on arrays. Each holds its bound over the whole range, subnormals
 * included, and treats zeros, infinities and NaN as C99 does.
 */
export interface MathFunctions {
  /** `ceil(x)`: the least integer that is not below x. Error: exact or correctly rounded. */
  readonly ceil: UnaryCall;
  /** `floor(x)`: the greatest integer that is not above x. Error: exact or correctly rounded. */
  readonly floor: UnaryCall;
  /**
   * `fmod(x, y)`: the remainder of x / y, with the sign of x. Error: exact or correctly
   * rounded.
   */
  readonly fmod: BinaryCall;
  /** `trunc(x)`: x rounded toward 0. Error: exact or correctly rounded. */
  readonly trunc: UnaryCall;
  /** `rint(x)`: the nearest integer, with ties to even. Error: exact or correctly rounded. */
  readonly rint: UnaryCall;
  /** `round(x)`: the nearest integer, with ties away from 0. Error: exact or correctly rounded. */
  readonly round: UnaryCall;
  /**
   * `modf(x)`: the fraction and the whole part, each with the sign of x. Error: exact or
   * correctly rounded.
   */
  readonly modf: PairCall;
  /** `copysign(x, y)`: x with the sign of y. Error: exact or correctly rounded. */
  readonly copysign: BinaryCall;
  /** `fdim(x, y)`: x - y, or 0 if that is negative. Error: exact or correctly rounded. */
  readonly fdim: BinaryCall;
  /**
   * `remainder(x, y)`: x less the nearest multiple of y, with ties to the even one. Error:
   * exact or correctly rounded.
   */
  readonly remainder: BinaryCall;
  /** `nextafter(x, y)`: the next float after x toward y. Error: exact or correctly rounded. */
  readonly nextafter: BinaryCall;
  /** `ldexp(x, n)`: x times 2^n, for an i32 n. Error: exact or correctly rounded. */
  readonly ldexp: ScalingCall;
  /**
   * `frexp(x)`: a fraction from 1/2 up to 1 in size, and the i32 power of two that makes it x.
   * Error: exact or correctly rounded.
   */
  readonly frexp: SplitCall;
  /** `ilogb(x)`: the exponent of x, as an i32. Error: exact or correctly rounded. */
  readonly ilogb: ExponentCall;
  /** `rsqrt(x)`: 1 over the square root of x. Error: 1 ulp. */
  readonly rsqrt: UnaryCall;
  /** `exp(x)`: e^x. Error: 1 ulp. */
  readonly exp: UnaryCall;
  /** `expm1(x)`: e^x - 1. Error: 1 ulp. */
  readonly expm1: UnaryCall;
  /** `log(x)`: the natural logarithm of x. Error: 1 ulp. */
  readonly log: UnaryCall;
  /** `log1p(x)`: log(1 + x). Error: 1 ulp. */
  readonly log1p: UnaryCall;
  /** `pow(x, y)`: x^y, where x may be negative if y is an integer. Error: 1 ulp. */
  readonly pow: BinaryCall;
  /** `sin(x)`: the sine of x radians. Error: 1 ulp. */
  readonly sin: UnaryCall;
  /** `cos(x)`: the cosine of x radians. Error: 1 ulp. */
  readonly cos: UnaryCall;
  /** `erf(x)`: the error function. Error: 2 ulp. */
  readonly erf: UnaryCall;
  /** `erfc(x)`: 1 - erf(x). Error: 2 ulp. */
  readonly erfc: UnaryCall;
  /** `erfcinv(x)`: the inverse of erfc, for x from 0 to 2. Error: 2 ulp. */
  readonly erfcinv: UnaryCall;
  /** `normcdf(x)`: the probability that a standard normal variable is below x. Error: 2 ulp. */
  readonly normcdf: UnaryCall;
  /** `normcdfinv(x)`: the inverse of normcdf, for x from 0 to 1. Error: 2 ulp. */
  readonly normcdfinv: UnaryCall;
}

export const functions: MathFunctions = {
  ceil: calls.unary("ceil", { keepsNan: ["f32"] }),
  floor: calls.unary("floor", { keepsNan: ["f32"] }),
  fmod: calls.binary("fmod", { keepsNan: ["f32"] }),
  trunc: calls.unary("trunc"),
  rint: calls.unary("rint"),
  round: calls.unary("round"),
  modf: calls.pair("modf"),
  copysign: calls.binary("copysign", { keepsNan: ["f32", "f64"] }),
  fdim: calls.binary("fdim"),
  remainder: calls.binary("remainder"),
  nextafter: calls.binary("nextafter"),
  ldexp: calls.scaling("ldexp"),
  frexp: calls.split("frexp"),
  ilogb: calls.exponent("ilogb"),
  rsqrt: calls.unary("rsqrt", { keepsNan: ["f32"] }),
  exp: calls.unary("exp", { keepsNan: ["f32"] }),
  expm1: calls.unary("expm1", { keepsNan: ["f32"] }),
  log: calls.unary("log", { keepsNan: ["f32"] }),
  log1p: calls.unary("log1p", { keepsNan: ["f32"], isHeavy: true }),
  pow: calls.binary("pow", { keepsNan: ["f32"] }),
  sin: calls.unary("sin", { keepsNan: ["f32"] }),
  cos: calls.unary("cos", { keepsNan: ["f32"] }),
  erf: calls.unary("erf", { keepsNan: ["f32"] }),
  erfc: calls.unary("erfc", { keepsNan: ["f32"], isHeavy: true }),
  erfcinv: calls.unary("erfcinv", { keepsNan: ["f32"] }),
  normcdf: calls.unary("normcdf", { keepsNan: ["f32"], isHeavy: true }),
  normcdfinv: calls.unary("normcdfinv", { keepsNan: ["f32"], isHeavy: true }),
};
