export { createGenerator, createPhilox, restoreGenerator } from "./create.ts";
export { curand } from "./curand.ts";
export * from "./curand_enums.ts";
export type * from "./curand_types.ts";
export type * from "./types.ts";
