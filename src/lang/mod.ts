export type { ZerosBinding } from "./linker.ts";
export { LinkError } from "./source.ts";
