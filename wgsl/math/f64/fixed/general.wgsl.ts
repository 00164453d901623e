import type { Module } from "../../../template.ts";
import { realConstant as real } from "./constants.ts";

/** The operations that formulas and the longer routines need, on numbers of any sign and size. */
export const general: Module = () => `
fn lw_real_div(a: lw_real, b: lw_real) -> lw_real { return lw_real_flip(lw_real_mul(a, lw_real_inverse(b)), b.sign); }
fn lw_real_over_root(x: lw_real) -> lw_real { return lw_real_rsqrt(x); }
fn lw_real_less(a: lw_real, b: lw_real) -> bool { return lw_real_add(a, lw_real_flip(b, lw_sign_bit)).sign != 0u; }
fn lw_real_sign(x: lw_real) -> u32 { return x.sign; }
fn lw_real_flip(x: lw_real, sign: u32) -> lw_real { return lw_real(x.significand, x.exponent, x.sign ^ sign); }

fn lw_real_select(a: lw_real, b: lw_real, takes_b: bool) -> lw_real {
  let significand = select(a.significand, b.significand, takes_b);
  return lw_real(significand, select(a.exponent, b.exponent, takes_b), select(a.sign, b.sign, takes_b));
}

// Sizes past 2^100 are cut to about that, and the least ones become 0.
fn lw_real_rough(x: lw_real) -> f32 {
  let size = (u32(min(x.exponent, 100) + 126) << 23u) + (((x.significand.y >> 7u) + 1u) >> 1u);
  return bitcast<f32>(x.sign | select(size, 0u, x.exponent < -120));
}

// x is value + count, for |x| < 2^20.
fn lw_real_nearest(x: lw_real) -> lw_scaled_real {
  let fixed = lw_real_to_fixed(x, 32);
  let count = i32(fixed.y + (fixed.x >> 31u));
  return lw_scaled_real(lw_real_add(x, lw_real_of_integer(-count)), count);
}

fn lw_wide_flip(x: lw_wide, sign: u32) -> lw_wide { return lw_real_flip(x, sign); }
fn lw_wide_select(a: lw_wide, b: lw_wide, takes_b: bool) -> lw_wide { return lw_real_select(a, b, takes_b); }
fn lw_wide_nudge(x: lw_wide, small: lw_real) -> lw_wide { return lw_real_add(x, small); }
fn lw_wide_plus(a: lw_wide, b: lw_wide) -> lw_wide { return lw_real_add(a, b); }
fn lw_wide_quotient(a: lw_wide, b: lw_wide, inverse: lw_real) -> lw_wide { return lw_real_mul(a, inverse); }

// sqrt(1 + x) - 1, in a form that does not cancel.
fn lw_wide_root_excess(x: lw_wide) -> lw_wide {
  return lw_wide_div(x, lw_real_add(lw_wide_sqrt(lw_real_add(x, ${real(1)})), ${real(1)}));
}
`;
