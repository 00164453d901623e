import { binary, type BinaryCall, type FloatRow, unary, type UnaryCall } from "./float_call.ts";

/**
 * The math library's functions on arrays. Each holds its bound over the whole range, subnormals
 * included, and treats zeros, infinities and NaN as C99 does.
 */
export interface MathFunctions {
  /** The least integer that is not below x. */
  readonly ceil: UnaryCall;
  /** The greatest integer that is not above x. */
  readonly floor: UnaryCall;
  /** The exact remainder of x / y, with the sign of x. */
  readonly fmod: BinaryCall;
  /** 1 over the square root, within 1 ulp. */
  readonly rsqrt: UnaryCall;
  /** e to the power x, within 1 ulp. */
  readonly exp: UnaryCall;
  /** exp(x) - 1, within 1 ulp. */
  readonly expm1: UnaryCall;
  /** The natural logarithm, within 1 ulp. */
  readonly log: UnaryCall;
  /** log(1 + x), within 1 ulp. */
  readonly log1p: UnaryCall;
  /** x to the power y, within 1 ulp. x may be negative if y is an integer. */
  readonly pow: BinaryCall;
  /** The sine of any number of radians, within 1 ulp. */
  readonly sin: UnaryCall;
  /** The cosine of any number of radians, within 1 ulp. */
  readonly cos: UnaryCall;
  /** The error function, within 2 ulp. */
  readonly erf: UnaryCall;
  /** 1 - erf(x), within 2 ulp. */
  readonly erfc: UnaryCall;
  /** The inverse of erfc, for 0 <= x <= 2, within 2 ulp. */
  readonly erfcinv: UnaryCall;
  /** The probability that a standard normal variable is below x, within 2 ulp. */
  readonly normcdf: UnaryCall;
  /** The inverse of normcdf, for 0 <= x <= 1, within 2 ulp. */
  readonly normcdfinv: UnaryCall;
}

const HEAVY = ["log1p", "erfc", "normcdf", "normcdfinv"];

const rowOf = (name: string): FloatRow => (
  { f32: `${name}f`, f64: `d${name}`, keepsNan: ["f32"], isHeavy: HEAVY.includes(name) }
);
const ofOne = (name: string): UnaryCall => unary(`math.${name}`, rowOf(name));
const ofTwo = (name: string): BinaryCall => binary(`math.${name}`, rowOf(name));

export const functions: MathFunctions = {
  ceil: ofOne("ceil"),
  floor: ofOne("floor"),
  fmod: ofTwo("fmod"),
  rsqrt: ofOne("rsqrt"),
  exp: ofOne("exp"),
  expm1: ofOne("expm1"),
  log: ofOne("log"),
  log1p: ofOne("log1p"),
  pow: ofTwo("pow"),
  sin: ofOne("sin"),
  cos: ofOne("cos"),
  erf: ofOne("erf"),
  erfc: ofOne("erfc"),
  erfcinv: ofOne("erfcinv"),
  normcdf: ofOne("normcdf"),
  normcdfinv: ofOne("normcdfinv"),
};
