import type { SharedModule } from "./backend.ts";

/**
 * dceil(x), dfloor(x) and dfmod(x, y).
 *
 * Method:  integer code on every adapter. dfmod is long division that keeps only the remainder:
 *          each step takes 19 bits of the quotient from an f32 estimate.
 * Domain:  every double. The largest quotient needs 111 steps.
 * Error:   none.
 */
export const exact: SharedModule = () => `
fn lw_double_whole(x: double, mode: u32) -> double {
  let exponent = i32(lw_double_field(x)) - 1023;
  let sign = lw_double_sign(x);
  let goes_outward = lw_rounds_outward(sign, mode);
  let fraction = lw_shr64(vec2u(0xffffffffu, 0xfffffu), u32(clamp(exponent, 0, 52)));
  let whole = lw_add64(x.bits, select(vec2u(0u), fraction, goes_outward)) & ~fraction;
  let zero_or_one = sign | select(0u, lw_double_one.bits.y, goes_outward & !lw_double_is_zero(x));
  return double(select(whole, vec2u(0u, zero_or_one), exponent < 0));
}

fn dceil(x: double) -> double { return lw_double_whole(x, lw_ru); }
fn dfloor(x: double) -> double { return lw_double_whole(x, lw_rd); }

fn dfmod(x: double, y: double) -> double {
  if (!disfinite(x) | disnan(y) | lw_double_is_zero(y)) { return lw_double_nan; }
  if (lw_less64(dabs(x).bits, dabs(y).bits)) { return x; }
  let dividend = lw_double_unpack(x);
  let modulus = lw_double_unpack(y);
  let divisor = lw_shr64(modulus.significand, 11u);
  let inverse = 8.0 / f32(modulus.significand.y);

  // The remainder has a sign, and after each step is smaller than the divisor.
  var remainder = lw_shr64(dividend.significand, 11u);
  var gap = u32(dividend.exponent - modulus.exponent);
  loop {
    let count = min(gap, 19u);
    let digit = lw_next_digit(remainder, 24u, bitcast<f32>(bitcast<u32>(inverse) + (count << 23u)));
    remainder = lw_sub64(lw_shl64(remainder, count), lw_mul64(digit, divisor));
    gap -= count;
    if (gap == 0u) { break; }
  }
  let size = lw_add64(remainder, select(vec2u(0u), divisor, remainder.y >= lw_sign_bit));
  let zeros = lw_leading_zeros64(size);
  let exponent = select(modulus.exponent + 11 - i32(zeros), lw_exponent_of_zero, zeros == 64u);
  return lw_double_round(lw_double_sign(x), exponent, lw_shl64(size, zeros & 63u));
}
`;
