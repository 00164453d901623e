import { double } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { inBothWidths } from "./widths.ts";

/**
 * The quantiles that take an iteration, for Sobol points, which cannot be drawn again.
 *
 * Method:  the library's inverse distribution functions, in doubles at both widths, since an f32 is
 *          too coarse next to 1.
 * Domain:  shapes from 0.01 to 1e4, where those have their stated error.
 * Error:   theirs, and one rounding.
 */
export const slowInversions: Module = () =>
  `
fn lw_level(word: vec2u) -> double { return dmin(lw_unit_f64(word), ${double(1 - 2 ** -53)}); }
` + inBothWidths(() => `
fn lw_gamma_at_W(word: vec2u, shape: Real, scale: Real) -> Real {
  return real(scale * from_double(dgammaincinv(to_double(shape), lw_level(word))));
}

fn lw_chi_square_at_W(word: vec2u, df: Real) -> Real {
  return lw_gamma_at_W(word, real(0.5 * df), real(2.0));
}

fn lw_beta_at_W(word: vec2u, a: Real, b: Real) -> Real {
  return from_double(dbetaincinv(to_double(a), to_double(b), lw_level(word)));
}

fn lw_student_t_at_W(word: vec2u, df: Real) -> Real {
  return from_double(dstdtrit(to_double(df), lw_level(word)));
}
`);
