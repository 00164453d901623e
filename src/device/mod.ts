export type { Feature } from "./device.ts";
export { GpuError, type GpuErrorKind, type SourceLocation } from "./errors.ts";
