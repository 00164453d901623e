import type { ScalarType, ValueOf } from "../core/values.ts";
import type { FieldInput, Struct, VectorType } from "../gpu/struct.ts";
import type { AnyArrayType, AnyStateType, GpuArray, SmallType, StateType } from "../gpu/types.ts";

/** The plainest types of an array. `"double2"` is an f64 array seen as pairs. */
export type KernelArrayType = ScalarType | "double2" | StateType;

/** Those, and the atomics that WGSL has. */
export type KernelBufferType = KernelArrayType | "atomic<u32>" | "atomic<i32>";

/** A scalar parameter, or a pair. A `"double2"` is given as `[x, y]`. */
export type ParamType = ScalarType | "double2";

/** The type of a kernel's input, output or table. A vector is over an array of its scalar. */
export type AnyKernelArrayType =
  | ScalarType
  | Exclude<VectorType, `vec3${string}`>
  | AnyStateType
  | SmallType
  | "f16"
  | Struct;

/** The type of a kernel's buffer. An atomic is over an array of its plain type. */
export type AnyKernelBufferType =
  | AnyKernelArrayType
  | `atomic<${"u32" | "i32" | "f32" | "u64" | "i64"}>`
  | "tally";

/** The type of a kernel's parameter. `[type, n]` is an array of n. */
export type AnyParamType =
  | ScalarType
  | VectorType
  | Struct
  | readonly [element: AnyParamType, length: number];

/** The type of the {@link GpuArray} that is passed for a kernel array of type `T`. */
export type StoredAs<T extends AnyKernelBufferType> = T extends
  "curandState" | "curandStateXORWOW_t" ? "curandState" | "curandStateXORWOW_t"
  : T extends AnyArrayType ? T
  : T extends `double${string}` ? "f64"
  : T extends "atomic<u64>" ? "u64"
  : T extends "atomic<i64>" ? "i64"
  : T extends "atomic<f32>" | `vec${string}f` ? "f32"
  : T extends "atomic<u32>" | `vec${string}u` ? "u32"
  : "i32";

/** The arrays that match the declarations `D`. */
export type ArraysOf<D extends Record<string, AnyKernelBufferType>> = {
  [Name in keyof D]: GpuArray<StoredAs<D[Name]>>;
};

/** The values that match the declarations `D`. */
export type ParamsOf<D extends Record<string, AnyParamType>> = {
  [Name in keyof D]: D[Name] extends ScalarType ? ValueOf<D[Name]>
    : D[Name] extends "double2" ? readonly [number, number]
    : FieldInput<D[Name]>;
};

/** A size in one, two or three dimensions, as CUDA's `dim3`. */
export type Dimensions = number | readonly number[];

/** No declarations. */
export type None = Record<never, never>;
