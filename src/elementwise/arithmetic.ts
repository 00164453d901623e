import {
  binary,
  type BinaryCall,
  comparison,
  type ComparisonCall,
  type FloatRow,
  ternary,
  type TernaryCall,
  unary,
  type UnaryCall,
} from "./float_call.ts";

/** IEEE 754 arithmetic on arrays: correctly rounded, with the same bits on every adapter. */
export interface Arithmetic {
  /** x + y. */
  readonly add: BinaryCall;
  /** x - y. */
  readonly sub: BinaryCall;
  /** x times y. */
  readonly mul: BinaryCall;
  /** x / y. */
  readonly div: BinaryCall;
  /** x times y, plus z, rounded once. */
  readonly fma: TernaryCall;
  /** The square root. */
  readonly sqrt: UnaryCall;
  /** x with its sign bit flipped. */
  readonly neg: UnaryCall;
  /** x with its sign bit cleared. */
  readonly abs: UnaryCall;
  /** The lesser operand. A NaN is skipped, and -0 is below +0. */
  readonly min: BinaryCall;
  /** The greater operand. A NaN is skipped, and -0 is below +0. */
  readonly max: BinaryCall;
  /** x < y. */
  readonly lt: ComparisonCall;
  /** x <= y. */
  readonly le: ComparisonCall;
  /** x > y. */
  readonly gt: ComparisonCall;
  /** x >= y. */
  readonly ge: ComparisonCall;
  /** x == y. The zeros are equal, and NaN equals nothing. */
  readonly eq: ComparisonCall;
  /** x != y, which holds if either is NaN. */
  readonly ne: ComparisonCall;
}

const never = (): boolean => false;

/** The row of one of the four operators. */
export function operatorRow(name: string): FloatRow {
  return { f32: `f${name}_rn`, f64: `d${name}` };
}

/** The row of one of the six comparisons. */
export function relationRow(name: string): FloatRow {
  return { f32: `lw_float_${name}`, f64: `d${name}`, isLong: never };
}

export const arithmetic: Arithmetic = {
  add: binary("math.add", operatorRow("add")),
  sub: binary("math.sub", operatorRow("sub")),
  mul: binary("math.mul", operatorRow("mul")),
  div: binary("math.div", operatorRow("div")),
  fma: ternary("math.fma", { f32: "fmaf", f64: "dfma" }),
  sqrt: unary("math.sqrt", { f32: "sqrtf", f64: "dsqrt" }),
  neg: unary("math.neg", {
    f32: "lw_float_negate",
    f64: "dneg",
    keepsNan: ["f32", "f64"],
    isLong: never,
  }),
  abs: unary("math.abs", { f32: "fabsf", f64: "dabs", keepsNan: ["f32", "f64"], isLong: never }),
  min: binary("math.min", { f32: "fminf", f64: "dmin", isLong: never }),
  max: binary("math.max", { f32: "fmaxf", f64: "dmax", isLong: never }),
  lt: comparison("math.lt", relationRow("lt")),
  le: comparison("math.le", relationRow("le")),
  gt: comparison("math.gt", relationRow("gt")),
  ge: comparison("math.ge", relationRow("ge")),
  eq: comparison("math.eq", relationRow("eq")),
  ne: comparison("math.ne", relationRow("ne")),
};
