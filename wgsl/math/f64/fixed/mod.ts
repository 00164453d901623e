import type { Backend } from "../backend.ts";
import { realConstant } from "./constants.ts";
import { exp } from "./exp.wgsl.ts";
import { general } from "./general.wgsl.ts";
import { log } from "./log.wgsl.ts";
import { numbers } from "./numbers.wgsl.ts";
import { realPolynomial } from "./polynomial.ts";
import { trig } from "./trig.wgsl.ts";

/** For every device: 64-bit integer code, with polynomials in fixed point. */
export const fixed: Backend = {
  real: realConstant,
  wide: realConstant,
  polynomial: realPolynomial,
  usually: (_usual, _isRare, general) => `return ${general};`,
  shortcut: () => "",
  modules: { numbers, general, exp, log, trig },
};
