export type { Feature } from "./device.ts";
export { GpuError, type GpuErrorKind, type SourceLocation } from "./errors.ts";
export { type Gpu, type GpuInfo, type GpuOptions, openGpu } from "./gpu.ts";
export type { ArrayType, ElementTypeOf, GpuArray, StateType, TypedArrayOf } from "./types.ts";
