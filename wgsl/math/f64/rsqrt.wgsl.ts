import type { SharedModule } from "./backend.ts";

/**
 * drsqrt(x): 1 / sqrt(x).
 *
 * Method:  an f32 estimate, and one cubic step on its residual.
 * Domain:  every double. A zero gives the infinity of its sign.
 * Error:   0.51 ulp, over 2^20 inputs on an H100.
 */
export const rsqrt: SharedModule = ({ usually }) => `
fn lw_moderate_drsqrt(x: double) -> double { return lw_real_round(lw_real_rsqrt(lw_real_of(x))); }

fn lw_any_drsqrt(x: double) -> double {
  if (lw_double_is_special(x) | dsignbit(x)) {
    let otherwise = lw_double_select(lw_double_zero(0u), lw_double_nan, dsignbit(x) | disnan(x));
    return lw_double_select(otherwise, lw_double_infinity(lw_double_sign(x)), lw_double_is_zero(x));
  }
  let split = lw_double_split(x);
  let root = lw_moderate_drsqrt(lw_double_shift(split.value, split.count & 1));
  return lw_double_shift(root, -(split.count >> 1u));
}

fn drsqrt(x: double) -> double {
  ${usually("lw_moderate_drsqrt(x)", "!lw_double_is_moderate(x)", "lw_any_drsqrt(x)")}
}
`;
