import { type SharedModule, sizeReaches } from "./backend.ts";

/**
 * dlog(x): the natural logarithm. dlog1p(x): log(1 + x).
 *
 * Method:  x = (1 + f) 2^k with 1 + f from sqrt(1/2) to sqrt(2), and an odd series in
 *          2f / (2 + f), added to k ln 2 in wide precision. dlog1p takes f from the exact 1 + x.
 * Domain:  every double. Subnormal and special arguments take a branch.
 * Error:   0.54 ulp for both, over 2^20 inputs on an H100.
 */
export const log: SharedModule = ({ real, usually }) => `
// For a normal x > 0: the power of two that leaves it between sqrt(1/2) and sqrt(2).
fn lw_log_count(x: double) -> i32 { return i32(x.bits.y - 0x3fe6a09eu) >> 20u; }

// f and k, for a normal x.value > 0.
fn lw_log_reduce(x: lw_scaled_double) -> lw_scaled_real {
  let count = lw_log_count(x.value);
  let near_one = lw_real_of(lw_double_shift(x.value, -count));
  return lw_scaled_real(lw_real_add(near_one, ${real(-1)}), x.count + count);
}

fn lw_normal_dlog(x: lw_scaled_double) -> double {
  let reduced = lw_log_reduce(x);
  return lw_wide_round(lw_log_wide(reduced.count, lw_wide_of(reduced.value)));
}

fn lw_is_positive_normal(x: double) -> bool { return x.bits.y - 0x00100000u < 0x7fe00000u; }

// The logarithm of a zero, a negative number, infinity or NaN.
fn lw_special_dlog(x: double) -> double {
  let otherwise = lw_double_select(x, lw_double_nan, dsignbit(x));
  return lw_double_select(otherwise, lw_double_infinity(lw_sign_bit), lw_double_is_zero(x));
}

fn lw_any_dlog(x: double) -> double {
  var normal = lw_scaled_double(x, 0);
  if (!lw_is_positive_normal(x)) {
    if (lw_double_is_zero(x) | (x.bits.y >= 0x7ff00000u)) { return lw_special_dlog(x); }
    normal = lw_double_split(x);
  }
  return lw_normal_dlog(normal);
}

fn dlog(x: double) -> double {
  ${
  usually("lw_normal_dlog(lw_scaled_double(x, 0))", "!lw_is_positive_normal(x)", "lw_any_dlog(x)")
}
}

fn dlog1p(x: double) -> double {
  if (x.bits.y >= 0xbff00000u) {
    let is_pole = all(x.bits == dneg(lw_double_one).bits);
    return lw_double_select(lw_double_nan, lw_double_infinity(lw_sign_bit), is_pole);
  }
  if (!${sizeReaches("x", 2 ** -54)} | !disfinite(x)) { return x; }
  // Past 2^100 the 1 no longer counts, so the rest of the exponent can be set aside.
  let aside = max(i32(lw_double_field(x)) - 1123, 0);
  let value = lw_real_of(lw_double_shift(x, -aside));
  let sum = lw_wide_sum(${real(1)}, value);
  let count = lw_log_count(lw_real_round(lw_wide_head(sum)));
  var f = lw_wide_of(value);
  if (count != 0) {
    let near_one = lw_wide_scale(sum, lw_real_power_of_two(-count, 0u));
    f = lw_wide_add(lw_wide_of(${real(-1)}), near_one);
  }
  return lw_wide_round(lw_log_wide(count + aside, f));
}
`;
