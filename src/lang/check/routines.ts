// Routines that are made on demand, because listing every shape and pair of types would be endless.

import type { ScalarType } from "../../core/values.ts";
import type { Routine } from "../tree.ts";
import * as T from "../types.ts";

export const LANGUAGE_TYPES: Readonly<Record<ScalarType, T.Type>> = {
  f32: T.F32,
  f64: T.DOUBLE,
  i32: T.I32,
  u32: T.U32,
  i64: T.LONGLONG,
  u64: T.ULONGLONG,
};

export const elementTypeOf = (type: T.Type): ScalarType | undefined =>
  (Object.keys(LANGUAGE_TYPES) as ScalarType[]).find((name) => LANGUAGE_TYPES[name] === type);

export const COMPONENTS = ["x", "y", "z", "w"];

/** A routine that returns `expression`, in which its parameters are `a0`, `a1` and so on. */
export function generated(
  name: string,
  params: readonly T.Type[],
  result: T.Type,
  expression: string,
): Routine {
  const head = params.map((type, k) => `a${k}: ${type.name}`).join(", ");
  const definition = `fn ${name}(${head}) -> ${result.name} { return ${expression}; }`;
  return { name, params, result, definition };
}

/** The scalar `routine` on each component of the vectors among `shapes`. Scalars go with every one. */
export function byComponent(routine: Routine, shapes: readonly T.Type[]): Routine {
  const count = shapes.find(({ kind }) => kind === "vector")?.count;
  if (!count) return routine;
  const isVector = shapes.map(({ kind }) => kind === "vector");
  const result = T.vectorOf(routine.result, count);
  const calls = COMPONENTS.slice(0, count).map((component) =>
    `${routine.name}(${isVector.map((is, k) => is ? `a${k}.${component}` : `a${k}`).join(", ")})`
  );
  return {
    ...generated(
      `lw_each_${routine.name}_${isVector.map((is) => is ? count : 1).join("")}`,
      routine.params.map((type, k) => isVector[k] ? T.vectorOf(type, count) : type),
      result,
      `${result.name}(${calls.join(", ")})`,
    ),
    needs: [routine],
  };
}

/** How CUDA's conversions name each type. */
const CUDA_NAMES = new Map([
  [T.F32, "float"],
  [T.DOUBLE, "double"],
  [T.I32, "int"],
  [T.U32, "uint"],
  [T.LONGLONG, "ll"],
  [T.ULONGLONG, "ull"],
]);

const wordsOf = (bare: string): string => `u32(${bare}), u32(${bare} >> 32u)`;
const joined = (low: string, high: string): string => `(u64(${low}) | (u64(${high}) << 32u))`;

/** WGSL for `x`, a name, as a {@link conversion} gives it. */
export function conversionText(from: T.Type, to: T.Type, x: string): string {
  if (from === to) return x;
  if (from === T.BOOL) return conversionText(T.U32, to, `u32(${x})`);
  if (from === T.F16) return conversionText(T.F32, to, `f32(${x})`);
  if (from === T.F64) {
    return conversionText(T.DOUBLE, to, `double(vec2u(${wordsOf(`bitcast<u64>(${x})`)}))`);
  }
  if (from === T.U64) return conversionText(T.ULONGLONG, to, `ulonglong(${wordsOf(x)})`);
  if (from === T.I64) {
    return conversionText(T.LONGLONG, to, `longlong(${wordsOf(`bitcast<u64>(${x})`)})`);
  }
  if (to === T.BOOL) {
    return from === T.DOUBLE ? `!lw_double_is_zero(${x})` : `(${x}.lo | ${x}.hi) != 0u`;
  }
  if (to === T.F64) {
    const value = conversionText(from, T.DOUBLE, x);
    return `bitcast<f64>(${joined(`${value}.bits.x`, `${value}.bits.y`)})`;
  }
  if (to === T.U64 || to === T.I64) {
    const value = conversionText(from, to === T.U64 ? T.ULONGLONG : T.LONGLONG, x);
    return `bitcast<${to.name}>(${joined(`${value}.lo`, `${value}.hi`)})`;
  }
  if (T.isFloat(from) || T.isFloat(to)) {
    const mode = from === T.F32 && to === T.DOUBLE ? "" : T.isFloat(to) ? "_rn" : "_rz";
    return `${CUDA_NAMES.get(from)}2${CUDA_NAMES.get(to)}${mode}(${x})`;
  }
  if (!T.isLong(to)) return `bitcast<${to.name}>(${T.isLong(from) ? `${x}.lo` : x})`;
  if (T.isLong(from)) return `${to.name}(${x}.lo, ${x}.hi)`;
  return `${to.name}(bitcast<u32>(${x}), ${from === T.I32 ? `bitcast<u32>(${x} >> 31u)` : "0u"})`;
}

/** Between scalars: to nearest, toward zero into integers, or wrapping. */
export function conversion(from: T.Type, to: T.Type): Routine {
  return generated(`lw_${to.name}_from_${from.name}`, [from], to, conversionText(from, to, "a0"));
}
