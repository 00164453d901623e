// The forms of call that the math library's functions take on arrays.

import { type ElementType, show } from "../core/values.ts";
import { checkArray, type DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { overlaps } from "../run/spans.ts";
import { applyElementwise, checkAliasing, checkLength } from "./apply.ts";
import {
  binary,
  type FloatRow,
  type FloatType,
  isLongByDefault,
  ONE_NAN,
  ternary,
  unary,
} from "./float_call.ts";

/** Each element of `x` with an integer. It fills and returns `out`, or else a new array. */
export type ScalingCall = <T extends FloatType>(
  x: GpuArray<T>,
  n: GpuArray<"i32"> | number,
  out?: GpuArray<NoInfer<T>>,
) => GpuArray<T>;

/** An integer for each element of `x`. It fills and returns `out`, or else a new array. */
export type ExponentCall = (x: GpuArray<FloatType>, out?: GpuArray<"i32">) => GpuArray<"i32">;

/** Two results for each element of `x`. It fills and returns the arrays of `out`, or new ones. */
export type PairCall = <T extends FloatType>(
  x: GpuArray<T>,
  out?: readonly [GpuArray<NoInfer<T>>, GpuArray<NoInfer<T>>],
) => [GpuArray<T>, GpuArray<T>];

/** A float and an integer for each element of `x`. It fills the arrays of `out`, or new ones. */
export type SplitCall = <T extends FloatType>(
  x: GpuArray<T>,
  out?: readonly [GpuArray<NoInfer<T>>, GpuArray<"i32">],
) => [GpuArray<T>, GpuArray<"i32">];

/** What sets one function's shader apart. */
interface Traits extends Pick<FloatRow, "isHeavy" | "keepsNan"> {
  readonly isLong?: boolean;
}

const always = (): boolean => true;

function rowOf(name: string, { isLong, ...traits }: Traits = {}): FloatRow {
  return { f32: `${name}f`, f64: `d${name}`, isLong: isLong ? always : undefined, ...traits };
}

const floatsOf = (call: string, x: unknown): DeviceArray<FloatType> =>
  checkArray<FloatType>(`Operand 1 of ${call}`, x, ["f32", "f64"]);

/** Gives `expression` of `operands`, of which the first is a float array and the others i32. */
function apply<R>(
  call: string,
  row: FloatRow,
  expression: (routine: string) => string,
  givesInteger: boolean,
  operands: readonly unknown[],
  out: unknown,
): R {
  const { type } = floatsOf(call, operands[0]);
  const value = expression(row[type]);
  const operation = {
    inputs: operands.map((_, k): ElementType => k === 0 ? type : "i32"),
    output: givesInteger ? "i32" as const : type,
    expression: givesInteger ? value : `${ONE_NAN[type]}(${value})`,
    isHeavy: row.isHeavy,
    isLong: isLongByDefault,
  };
  return applyElementwise(call, operation, operands, out) as R;
}

function checkOuts(call: string, x: DeviceArray, types: readonly ElementType[], out: unknown) {
  if (!Array.isArray(out) || out.length !== 2) {
    throw new TypeError(`The out of ${call} must be a list of two arrays; got ${show(out)}`);
  }
  const outs = types.map((type, k) => {
    const what = `Out ${k + 1} of ${call}`;
    const array = checkLength(what, checkArray(what, out[k], [type], x.context), x.length);
    checkAliasing(call, [x], array);
    return array;
  });
  if (!overlaps(outs[0], outs[1])) return outs;
  throw new RangeError(`The two outs of ${call} overlap: they must share no element`);
}

const twoResults = <Call>(hasExponent: boolean) => (call: string, row: FloatRow): Call =>
  ((operand: unknown, out: unknown) => {
    const x = floatsOf(call, operand);
    const types = [x.type, hasExponent ? "i32" as const : x.type];
    const outs = out === undefined ? [] : checkOuts(call, x, types, out);
    const part = (k: number) => {
      const isInteger = types[k] === "i32";
      const convert = !isInteger ? "" : x.type === "f32" ? "i32" : "double2int_rz";
      return apply(call, row, (f) => `${convert}(${f}(a).${"xy"[k]})`, isInteger, [x], outs[k]);
    };
    // A result that replaces x comes last.
    const replacesFirst = outs.length > 0 && overlaps(outs[0], x);
    return x.context.recorder.batch(() =>
      replacesFirst ? [part(1), part(0)].reverse() : [part(0), part(1)]
    );
  }) as Call;

const named =
  <Call>(make: (call: string, row: FloatRow) => Call) => (name: string, traits?: Traits): Call =>
    make(`math.${name}`, rowOf(name, traits));

/** For each form, what makes the call of a function from its name. */
export const calls = {
  unary: named(unary),
  binary: named(binary),
  ternary: named(ternary),
  scaling: named((call, row): ScalingCall => (x, n, out) =>
    apply(call, row, (f) => `${f}(a, b)`, false, [x, n], out)
  ),
  exponent: named((call, row): ExponentCall => (x, out) =>
    apply(call, row, (f) => `${f}(a)`, true, [x], out)
  ),
  pair: named(twoResults<PairCall>(false)),
  split: named(twoResults<SplitCall>(true)),
};
