import type { SharedModule } from "./backend.ts";

/**
 * drsqrt(x): 1 / sqrt(x).
 *
 * Method:  an f32 estimate, whose square is exact, and one cubic step on the exact residual.
 * Domain:  every double. A zero gives the infinity of its sign.
 * Error:   0.51 ulp, over 2^20 inputs on an H100.
 */
export const rsqrt: SharedModule = ({ real }) => `
// For x > 0 in f32's range.
fn lw_real_rsqrt(x: lw_real) -> lw_real {
  let estimate = lw_real_of_float(inverseSqrt(lw_real_to_float(x)));
  let error = lw_real_fma(lw_real_scale(x, ${real(-1)}), lw_real_mul(estimate, estimate), ${
  real(1)
});
  let series = lw_real_fma(error, ${real(0.375)}, ${real(0.5)});
  return lw_real_fma(lw_real_mul(estimate, error), series, estimate);
}

fn drsqrt(x: double) -> double {
  if (lw_double_is_special(x) | dsignbit(x)) {
    let otherwise = lw_double_select(lw_double_zero(0u), lw_double_nan, dsignbit(x) | disnan(x));
    return lw_double_select(otherwise, lw_double_infinity(lw_double_sign(x)), lw_double_is_zero(x));
  }
  let split = lw_double_split(x);
  let root = lw_real_rsqrt(lw_real_of(lw_double_shift(split.value, split.count & 1)));
  return lw_double_shift(lw_real_round(root), -(split.count >> 1u));
}
`;
