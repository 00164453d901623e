// Builds the rows of `math`: calls that take f32 or f64 arrays and apply one WGSL routine of each.

import { ONE_NAN } from "../../wgsl/double/classify.wgsl.ts";
import type { Target } from "../../wgsl/template.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { applyElementwise } from "./apply.ts";
import type { Operation } from "./operation.ts";

/** The element types that `math` works in. */
export type FloatType = "f32" | "f64";

/** An array, or a number that stands for every element. A call needs at least one array. */
export type FloatOperand<T extends FloatType> = GpuArray<T> | number;

/** A function of each element of `x`. It fills and returns `out`, or else a new array. */
export type UnaryCall = <T extends FloatType>(
  x: GpuArray<T>,
  out?: GpuArray<NoInfer<T>>,
) => GpuArray<T>;

/** A function of two operands, element by element. It fills and returns `out`, or a new array. */
export type BinaryCall = <T extends FloatType>(
  x: FloatOperand<T>,
  y: FloatOperand<T>,
  out?: GpuArray<NoInfer<T>>,
) => GpuArray<T>;

/** A function of three operands, element by element. It fills and returns `out`, or a new array. */
export type TernaryCall = <T extends FloatType>(
  x: FloatOperand<T>,
  y: FloatOperand<T>,
  z: FloatOperand<T>,
  out?: GpuArray<NoInfer<T>>,
) => GpuArray<T>;

/** A comparison, element by element: 1 where it holds and 0 elsewhere. */
export type ComparisonCall = <T extends FloatType>(
  x: FloatOperand<T>,
  y: FloatOperand<T>,
  out?: GpuArray<"u32">,
) => GpuArray<"u32">;

/** The WGSL routines behind a call. */
export interface FloatRow extends Pick<Operation, "isHeavy" | "isLong"> {
  readonly f32: string;
  readonly f64: string;
  /** Types whose routine sets a NaN's bits the same way everywhere. Others' are made canonical. */
  readonly keepsNan?: readonly FloatType[];
}

/** True where a call site costs compile time, or where doubles are integer code. */
export function isLongByDefault(target: Target, { inputs }: Operation): boolean {
  return target.software || (inputs[0] === "f64" && !target.f64);
}

/** Applies `row` to `operands`, in the type of their first array. `call` is the public name. */
export function applyFloatRow<R>(
  call: string,
  row: FloatRow,
  operands: readonly unknown[],
  out: unknown,
  compares: boolean = false,
): R {
  const first = operands.findIndex((operand) => operand instanceof DeviceArray);
  const type = first < 0
    ? "f64"
    : checkArray(`Operand ${first + 1} of ${call}`, operands[first], ["f32", "f64"]).type;
  const value = `${row[type]}(${["a", "b", "c"].slice(0, operands.length).join(", ")})`;
  const operation = {
    inputs: operands.map(() => type),
    output: compares ? "u32" as const : type,
    expression: compares
      ? `u32(${value})`
      : row.keepsNan?.includes(type)
      ? value
      : `${ONE_NAN[type]}(${value})`,
    isHeavy: row.isHeavy,
    isLong: row.isLong ?? isLongByDefault,
  };
  return applyElementwise(call, operation, operands, out) as R;
}

export function unary(call: string, row: FloatRow): UnaryCall {
  return (x, out) => applyFloatRow(call, row, [x], out);
}

export function binary(call: string, row: FloatRow): BinaryCall {
  return (x, y, out) => applyFloatRow(call, row, [x, y], out);
}

export function ternary(call: string, row: FloatRow): TernaryCall {
  return (x, y, z, out) => applyFloatRow(call, row, [x, y, z], out);
}

export function comparison(call: string, row: FloatRow): ComparisonCall {
  return (x, y, out) => applyFloatRow(call, row, [x, y], out, true);
}
