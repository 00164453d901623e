// Written by `deno task math` from the descriptors in tools/math.

import type { BinaryCall, TernaryCall, UnaryCall } from "./float_call.ts";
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
  /** `exp2(x)`: 2^x. Error: 1 ulp. */
  readonly exp2: UnaryCall;
  /** `exp10(x)`: 10^x. Error: 1 ulp. */
  readonly exp10: UnaryCall;
  /** `log2(x)`: the logarithm of x in base 2. Error: 1 ulp. */
  readonly log2: UnaryCall;
  /** `log10(x)`: the logarithm of x in base 10. Error: 1 ulp. */
  readonly log10: UnaryCall;
  /** `cbrt(x)`: the cube root of x. Error: 1 ulp. */
  readonly cbrt: UnaryCall;
  /** `hypot(x, y)`: the square root of x^2 + y^2, with no early overflow. Error: 1 ulp. */
  readonly hypot: BinaryCall;
  /** `sinh(x)`: the hyperbolic sine. Error: 1 ulp. */
  readonly sinh: UnaryCall;
  /** `cosh(x)`: the hyperbolic cosine. Error: 1 ulp. */
  readonly cosh: UnaryCall;
  /** `tanh(x)`: the hyperbolic tangent. Error: 1 ulp. */
  readonly tanh: UnaryCall;
  /** `asinh(x)`: the inverse of sinh. Error: 1 ulp. */
  readonly asinh: UnaryCall;
  /** `acosh(x)`: the inverse of cosh, for x from 1 up. Error: 1 ulp. */
  readonly acosh: UnaryCall;
  /** `atanh(x)`: the inverse of tanh, for x from -1 to 1. Error: 1 ulp. */
  readonly atanh: UnaryCall;
  /** `sin(x)`: the sine of x radians. Error: 1 ulp. */
  readonly sin: UnaryCall;
  /** `cos(x)`: the cosine of x radians. Error: 1 ulp. */
  readonly cos: UnaryCall;
  /** `tan(x)`: the tangent of x radians. Error: 1 ulp. */
  readonly tan: UnaryCall;
  /** `sincos(x)`: the sine and the cosine of x radians. Error: 1 ulp. */
  readonly sincos: PairCall;
  /** `sinpi(x)`: the sine of pi x. Error: 1 ulp. */
  readonly sinpi: UnaryCall;
  /** `cospi(x)`: the cosine of pi x. Error: 1 ulp. */
  readonly cospi: UnaryCall;
  /** `sincospi(x)`: the sine and the cosine of pi x. Error: 1 ulp. */
  readonly sincospi: PairCall;
  /** `asin(x)`: the inverse of sin, for x from -1 to 1. Error: 1 ulp. */
  readonly asin: UnaryCall;
  /** `acos(x)`: the inverse of cos, for x from -1 to 1. Error: 1 ulp. */
  readonly acos: UnaryCall;
  /** `atan(x)`: the inverse of tan. Error: 1 ulp. */
  readonly atan: UnaryCall;
  /** `atan2(y, x)`: the angle of the point (x, y), from -pi to pi. Error: 1 ulp. */
  readonly atan2: BinaryCall;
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
  /** `erfinv(x)`: the inverse of erf, for x from -1 to 1. Error: 2 ulp. */
  readonly erfinv: UnaryCall;
  /** `erfcx(x)`: e^(x^2) erfc(x), with no early overflow. Error: 2 ulp. */
  readonly erfcx: UnaryCall;
  /**
   * `lgamma(x)`: the logarithm of the size of gamma(x). Error: 2 ulp, of max(1, result's size)
   * for x < 0.
   */
  readonly lgamma: UnaryCall;
  /** `tgamma(x)`: the gamma function. Error: 2 ulp. */
  readonly tgamma: UnaryCall;
  /**
   * `digamma(x)`: the derivative of lgamma. Error: relative 1e-5 in f32 and 1e-12 in f64, of
   * max(1, result's size).
   */
  readonly digamma: UnaryCall;
  /**
   * `gammainc(a, x)`: the probability that a gamma variable of shape a is below x. Error:
   * relative 1e-5 in f32 and 1e-12 in f64.
   */
  readonly gammainc: BinaryCall;
  /** `gammaincc(a, x)`: 1 - gammainc(a, x). Error: relative 1e-5 in f32 and 1e-12 in f64. */
  readonly gammaincc: BinaryCall;
  /**
   * `gammaincinv(a, p)`: the x at which gammainc(a, x) is p. Error: relative 1e-5 in f32 and
   * 1e-12 in f64.
   */
  readonly gammaincinv: BinaryCall;
  /**
   * `betainc(a, b, x)`: the probability that a beta variable of shapes a and b is below x.
   * Error: relative 1e-5 in f32 and 1e-12 in f64.
   */
  readonly betainc: TernaryCall;
  /**
   * `betaincinv(a, b, p)`: the x at which betainc(a, b, x) is p. Error: relative 1e-5 in f32
   * and 1e-12 in f64.
   */
  readonly betaincinv: TernaryCall;
  /**
   * `stdtr(df, t)`: the probability that Student's variable with df degrees of freedom is
   * below t. Error: relative 1e-5 in f32 and 1e-12 in f64.
   */
  readonly stdtr: BinaryCall;
  /**
   * `stdtrit(df, p)`: the t at which stdtr(df, t) is p. Error: relative 1e-5 in f32 and 1e-12
   * in f64.
   */
  readonly stdtrit: BinaryCall;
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
  expm1: calls.unary("expm1", { keepsNan: ["f32"], isHeavy: true }),
  log: calls.unary("log", { keepsNan: ["f32"] }),
  log1p: calls.unary("log1p", { keepsNan: ["f32"], isHeavy: true }),
  pow: calls.binary("pow", { keepsNan: ["f32"] }),
  exp2: calls.unary("exp2", { keepsNan: ["f32"] }),
  exp10: calls.unary("exp10", { keepsNan: ["f32"] }),
  log2: calls.unary("log2", { keepsNan: ["f32"] }),
  log10: calls.unary("log10", { keepsNan: ["f32"] }),
  cbrt: calls.unary("cbrt"),
  hypot: calls.binary("hypot"),
  sinh: calls.unary("sinh", { isHeavy: true }),
  cosh: calls.unary("cosh", { keepsNan: ["f32"], isHeavy: true }),
  tanh: calls.unary("tanh", { isHeavy: true }),
  asinh: calls.unary("asinh", { isHeavy: true }),
  acosh: calls.unary("acosh", { keepsNan: ["f32"], isHeavy: true }),
  atanh: calls.unary("atanh", { isHeavy: true }),
  sin: calls.unary("sin", { keepsNan: ["f32"], isHeavy: true }),
  cos: calls.unary("cos", { keepsNan: ["f32"], isHeavy: true }),
  tan: calls.unary("tan", { keepsNan: ["f32"], isHeavy: true }),
  sincos: calls.pair("sincos"),
  sinpi: calls.unary("sinpi", { keepsNan: ["f32"], isHeavy: true }),
  cospi: calls.unary("cospi", { keepsNan: ["f32"], isHeavy: true }),
  sincospi: calls.pair("sincospi"),
  asin: calls.unary("asin", { keepsNan: ["f32"], isHeavy: true }),
  acos: calls.unary("acos", { keepsNan: ["f32"], isHeavy: true }),
  atan: calls.unary("atan", { isHeavy: true }),
  atan2: calls.binary("atan2"),
  erf: calls.unary("erf", { keepsNan: ["f32"], isHeavy: true }),
  erfc: calls.unary("erfc", { keepsNan: ["f32"], isHeavy: true }),
  erfcinv: calls.unary("erfcinv", { keepsNan: ["f32"], isHeavy: true }),
  normcdf: calls.unary("normcdf", { keepsNan: ["f32"], isHeavy: true }),
  normcdfinv: calls.unary("normcdfinv", { keepsNan: ["f32"], isHeavy: true }),
  erfinv: calls.unary("erfinv", { isHeavy: true }),
  erfcx: calls.unary("erfcx", { isHeavy: true }),
  lgamma: calls.unary("lgamma", { isHeavy: true }),
  tgamma: calls.unary("tgamma", { isHeavy: true }),
  digamma: calls.unary("digamma", { isHeavy: true }),
  gammainc: calls.binary("gammainc", { isLong: true }),
  gammaincc: calls.binary("gammaincc", { isLong: true }),
  gammaincinv: calls.binary("gammaincinv", { isLong: true }),
  betainc: calls.ternary("betainc", { isLong: true }),
  betaincinv: calls.ternary("betaincinv", { isLong: true }),
  stdtr: calls.binary("stdtr", { isLong: true }),
  stdtrit: calls.binary("stdtrit", { isLong: true }),
};
