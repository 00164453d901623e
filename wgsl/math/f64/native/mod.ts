import { f64 } from "../../../constants.ts";
import { horner64 } from "../../horner.ts";
import type { Backend } from "../backend.ts";
import { exp } from "./exp.wgsl.ts";
import { general } from "./general.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { numbers } from "./numbers.wgsl.ts";
import { trig } from "./trig.wgsl.ts";

/** For devices whose f64 `fma` rounds once. It does not need them to keep subnormals. */
export const native: Backend = {
  real: f64,
  wide: ([high, low]) => `lw_wide(${f64(high)}, ${f64(low)})`,
  polynomial: (name, coefficients) =>
    `fn ${name}(x: f64) -> f64 { return ${horner64("x", coefficients)}; }`,
  usually: (usual, isRare, general) =>
    `var result = ${usual};\n  if (${isRare}) { result = ${general}; }\n  return result;`,
  shortcut: (statements) => statements,
  modules: { numbers, general, exp, log, trig },
};
