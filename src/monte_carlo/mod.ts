export { mergeEstimates } from "./estimate.ts";
export { monteCarlo } from "./monte_carlo.ts";
export type * from "./types.ts";
