export { tile } from "./tile.ts";
export type * from "./types.ts";
