export { type Kernel, kernel, type KernelSpec } from "./kernel.ts";
export { link, type LinkOptions } from "./link.ts";
export type * from "./types.ts";
