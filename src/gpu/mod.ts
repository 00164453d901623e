export { type Gpu, type GpuInfo, type GpuOptions, openGpu } from "./gpu.ts";
export type { Recording } from "./recording.ts";
export type { ArrayType, ElementTypeOf, GpuArray, StateType, TypedArrayOf } from "./types.ts";
