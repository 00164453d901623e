// A law's text serves both widths. In it, `Real` is f32 or double, `Word` is the 32 or 64 random
// bits behind one, and `_W` ends a name that each width has. `real(a * b + 0.5)` is a formula in
// that width; `rough` rounds to f32 and `widen` goes back, as `to_double` and `from_double` do for
// doubles; `real_log` and so on are its routines.

import { double } from "../../constants.ts";
import type { Backend } from "../../math/f64/backend.ts";
import { withFormulas } from "../../math/f64/formulas.ts";

export type Width = "f32" | "f64";
export const WIDTHS: readonly Width[] = ["f32", "f64"];

/** What a word stands for in f32 and in f64, where that is not `NAMEf` and `dNAME`. */
const SPELLINGS: Readonly<Record<string, readonly [string, string]>> = {
  Real: ["f32", "double"],
  Word: ["u32", "vec2u"],
  rough: ["f32", "double2float_rn"],
  widen: ["f32", "float2double"],
  to_double: ["float2double", ""],
  from_double: ["double2float_rn", ""],
  real: ["", ""],
  real_abs: ["abs", "dabs"],
  real_max: ["fmaxf", "dmax"],
  real_min: ["fminf", "dmin"],
  real_select: ["select", "lw_double_select"],
  real_sqrt: ["sqrt", "dsqrt"],
};

const DOUBLE_OPERATIONS: Readonly<Record<string, string>> = {
  lw_real_add: "dadd",
  lw_real_div: "ddiv",
  lw_real_fma: "lw_law_fma",
  lw_real_less: "dlt",
  lw_real_mul: "dmul",
  lw_real_scale: "lw_law_scale",
};

/** `text` as plain WGSL of one width. */
export function inWidth(width: Width, text: string): string {
  const isSingle = width === "f32";
  const expanded = isSingle ? text : withFormulas(text, { real: double } as Backend);
  return expanded
    .replace(/_W\b/g, `_${width}`)
    .replace(/\blw_real_\w+/g, (name) => DOUBLE_OPERATIONS[name])
    .replace(
      /\b(?:Real\b|Word\b|(?:rough|widen|to_double|from_double|real|real_(\w+))(?=\())/g,
      (word, routine) =>
        SPELLINGS[word]?.[isSingle ? 0 : 1] ?? (isSingle ? `${routine}f` : `d${routine}`),
    );
}

export function inBothWidths(text: (width: Width) => string): string {
  return WIDTHS.map((width) => inWidth(width, text(width))).join("");
}
