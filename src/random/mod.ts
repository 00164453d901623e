export { createGenerator, createPhilox, restoreGenerator } from "./create.ts";
export { curand } from "./curand/api.ts";
export * from "./curand/enums.ts";
export type * from "./curand/types.ts";
export type * from "./distributions/types.ts";
export type * from "./types.ts";
