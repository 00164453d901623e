import type { ArrayType, GpuArray, StateType } from "../gpu/types.ts";
import type { ScalarType, ValueOf } from "../core/values.ts";

/** The type of a kernel's input or output. `"double2"` is an f64 array seen as pairs. */
export type KernelArrayType = ScalarType | "double2" | StateType;

/** The type of a kernel's buffer. */
export type KernelBufferType = KernelArrayType | "atomic<u32>" | "atomic<i32>";

/** The type of a parameter. A `"double2"` is given as `[x, y]`. */
export type ParamType = ScalarType | "double2";

/** The type of the {@link GpuArray} that is passed for a kernel array of type `T`. */
export type StoredAs<T extends KernelBufferType> = T extends "curandState" | "curandStateXORWOW_t"
  ? "curandState" | "curandStateXORWOW_t"
  : T extends ArrayType ? T
  : T extends "double2" ? "f64"
  : T extends "atomic<u32>" ? "u32"
  : "i32";

/** The arrays that match the declarations `D`. */
export type ArraysOf<D extends Record<string, KernelBufferType>> = {
  [Name in keyof D]: GpuArray<StoredAs<D[Name]>>;
};

/** The values that match the declarations `D`. */
export type ParamsOf<D extends Record<string, ParamType>> = {
  [Name in keyof D]: D[Name] extends ScalarType ? ValueOf<D[Name]> : readonly [number, number];
};

/** No declarations. */
export type None = Record<never, never>;
