import type { Module } from "../template.ts";
import { doubleArithmetic } from "./arithmetic.wgsl.ts";
import { classify } from "./classify.wgsl.ts";
import { compare } from "./compare.wgsl.ts";
import { double2 } from "./double2.wgsl.ts";
import { floatArithmetic } from "./float_arithmetic.wgsl.ts";
import { integerDouble } from "./integer_double.wgsl.ts";
import { integerFloat } from "./integer_float.wgsl.ts";
import { rounding } from "./rounding.wgsl.ts";
import { usualDouble } from "./usual_double.wgsl.ts";

export const doubleModules: Module[] = [
  classify,
  rounding,
  compare,
  integerDouble,
  usualDouble,
  doubleArithmetic,
  integerFloat,
  floatArithmetic,
  double2,
];
