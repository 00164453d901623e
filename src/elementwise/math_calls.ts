// The forms of call that the math library's functions take on arrays.

import { ONE_NAN } from "../../wgsl/double/classify.wgsl.ts";
import { type ElementType, show } from "../core/values.ts";
import { checkArray, DeviceArray } from "../gpu/array.ts";
import type { GpuArray } from "../gpu/types.ts";
import { overlaps } from "../run/spans.ts";
import { applyElementwise, checkAliasing, checkLength } from "./apply.ts";
import {
  binary,
  type FloatRow,
  type FloatType,
  isLongByDefault,
  ternary,
  unary,
} from "./float_call.ts";
import { submit } from "./submit.ts";
import { twoResults } from "./two_results.wgsl.ts";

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

function scaling(call: string, row: FloatRow): ScalingCall {
  return (x, n, out) => {
    const { type } = floatsOf(call, x);
    const expression = `${ONE_NAN[type]}(${row[type]}(a, b))`;
    const operation = {
      inputs: [type, "i32" as const],
      output: type,
      expression,
      isLong: isLongByDefault,
    };
    return applyElementwise(call, operation, [x, n], out) as never;
  };
}

function exponent(call: string, row: FloatRow): ExponentCall {
  return (x, out) => {
    const { type } = floatsOf(call, x);
    const operation = { inputs: [type], output: "i32" as const, expression: `${row[type]}(a)` };
    return applyElementwise(call, operation, [x], out);
  };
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

const ofTwoResults = <Call>(hasExponent: boolean) => (call: string, row: FloatRow): Call =>
  ((operand: unknown, out: unknown) => {
    const x = floatsOf(call, operand);
    const types = [x.type, hasExponent ? "i32" as const : x.type];
    const given = out === undefined ? undefined : checkOuts(call, x, types, out);
    const operation = {
      inputs: types,
      output: x.type,
      expression: `${row[x.type]}(a)`,
      shader: twoResults,
      isLong: isLongByDefault,
    };
    return x.context.recorder.batch(() => {
      const outs = given ?? types.map((type) => DeviceArray.allocate(x.context, type, x.length));
      submit(operation, [x, outs[1]], outs[0]);
      return outs;
    });
  }) as Call;

const named =
  <Call>(make: (call: string, row: FloatRow) => Call) => (name: string, traits?: Traits): Call =>
    make(`math.${name}`, rowOf(name, traits));

/** For each form, what makes the call of a function from its name. */
export const calls = {
  unary: named(unary),
  binary: named(binary),
  ternary: named(ternary),
  scaling: named(scaling),
  exponent: named(exponent),
  pair: named(ofTwoResults<PairCall>(false)),
  split: named(ofTwoResults<SplitCall>(true)),
};
