export { literal } from "./literal.ts";
export { LinkError } from "./tokens.ts";
export type { ElementType, ValueOf } from "./values.ts";
