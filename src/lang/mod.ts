export { LinkError } from "./tokens.ts";
