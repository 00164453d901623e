export type * from "./estimate_types.ts";
export { mergeEstimates } from "./merge.ts";
export { monteCarlo, type SimulationOf } from "./monte_carlo.ts";
export type * from "./types.ts";
