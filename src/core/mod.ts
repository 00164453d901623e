export { literal } from "./literal.ts";
export type { ElementType, ValueOf } from "./values.ts";
