import type { SharedModule } from "./backend.ts";

/**
 * dpow(x, y): x to the power y.
 *
 * Method:  e^(y log |x|), with the logarithm to about 66 bits and the product formed exactly.
 * Domain:  every pair, with all of C99's special cases. A negative x needs a whole y.
 * Error:   0.76 ulp, over 2^20 inputs on an H100.
 */
export const pow: SharedModule = () => `
// head + tail, where the tail is at most a few percent of the head.
struct lw_precise_log { head: lw_real, tail: lw_real }

// Bit 0 is set if y is an odd integer, and bit 1 if it has a fraction.
fn lw_parity(y: double) -> u32 {
  let exponent = i32(lw_double_field(y)) - 1023;
  let from_units = lw_shl64(lw_shl64(y.bits, 11u) | vec2u(0u, lw_sign_bit), u32(clamp(exponent, 0, 53)));
  let has_fraction = (((from_units.y << 1u) | from_units.x) != 0u) | (exponent < 0);
  return select(from_units.y >> 31u, 2u, has_fraction);
}

// Where x or y is zero, infinite or NaN.
fn lw_special_dpow(x: double, y: double, sign: u32) -> double {
  let size = lw_double_size(x);
  let is_one = lw_double_is_zero(y) | ((size == 0x7fe00000u) & (!dsignbit(x) | disinf(y)));
  let is_infinite = (size > 0x7fe00000u) != dsignbit(y);
  let limit = lw_double_select(lw_double_zero(sign), lw_double_infinity(sign), is_infinite);
  return lw_double_select(lw_double_select(limit, lw_double_nan, disnan(x) | disnan(y)), lw_double_one, is_one);
}

// x^y for any arguments, given the power of |x| and the binade of its logarithm.
fn lw_edge_dpow(x: double, y: double, power: lw_scaled_double, binade: i32) -> double {
  let parity = select(0u, lw_parity(y), dsignbit(x));
  let sign = parity << 31u;
  if (lw_double_is_special(x) | lw_double_is_special(y)) { return lw_special_dpow(x, y, sign); }
  if (parity == 2u) { return lw_double_nan; }
  if (binade >= 10) {
    let is_infinite = (dabs(x).bits.y >= lw_double_one.bits.y) != dsignbit(y);
    return lw_double_select(lw_double_zero(sign), lw_double_infinity(sign), is_infinite);
  }
  return lw_double_flip(lw_double_scale(power.value, power.count), sign);
}

fn dpow(x: double, y: double) -> double {
  let reduced = lw_log_reduce(lw_double_split(x));
  let logarithm = lw_log_precise(reduced.count, reduced.value);
  let exponent = lw_real_of(y);
  let binade = lw_real_exponent(exponent) + lw_real_exponent(logarithm.head);
  let wide = lw_exp_of_product(exponent, logarithm.head, logarithm.tail);
  let power = lw_scaled_double(lw_wide_round(wide.value), wide.count);
  var result = lw_double_shift(power.value, power.count);
  if (!(lw_is_positive_normal(x) & disfinite(y) & (binade < 8))) { result = lw_edge_dpow(x, y, power, binade); }
  return result;
}
`;
