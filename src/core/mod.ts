export { literal } from "./literal.ts";
export type { ElementType, ScalarType, ValueOf } from "./values.ts";
export type { Resource } from "./resource.ts";
