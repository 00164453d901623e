export type { Gpu, GpuInfo } from "./gpu.ts";
export { type GpuOptions, openGpu } from "./open.ts";
export type { Recording } from "./recording.ts";
export {
  type FieldInput,
  type Fields,
  type FieldType,
  type FieldValue,
  type Struct,
  struct,
  type VectorType,
} from "./struct.ts";
export type {
  AnyArrayType,
  AnyStateType,
  ArrayType,
  ElementTypeOf,
  GpuArray,
  SmallType,
  SmallTypeOf,
  StateType,
  TypedArrayOf,
} from "./types.ts";
