export { reduce } from "./reduce.ts";
export type * from "./types.ts";
