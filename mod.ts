/**
 * CUDA's numerical toolbox on any GPU, on plain WebGPU.
 *
 * @module
 */

export * from "./src/core/mod.ts";
export * from "./src/device/mod.ts";
export * from "./src/elementwise/mod.ts";
export * from "./src/gpu/mod.ts";
export * from "./src/kernel/mod.ts";
export * from "./src/lang/mod.ts";
export * from "./src/monte_carlo/mod.ts";
export * from "./src/parallel/mod.ts";
export * from "./src/random/mod.ts";
export * from "./src/self_test/mod.ts";
export * from "./src/tile/mod.ts";
