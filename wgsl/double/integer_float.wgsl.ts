import { type Module, wgsl } from "../template.ts";

/**
 * Binary32 products, quotients and roots in integer code, correctly rounded to nearest over all
 * floats. Quotients and roots start from a native estimate, which the exact remainder corrects.
 */
export const integerFloat: Module = () =>
  wgsl`
// The product or quotient of two floats, one of them zero, infinite or NaN.
fn lw_special_fproduct(sign: u32, is_zero: bool, is_infinite: bool, is_nan: bool) -> f32 {
  let bits = sign | select(0x7f800000u, 0u, is_zero);
  return bitcast<f32>(select(bits, 0x7fc00000u, is_nan | (is_zero & is_infinite)));
}

fn lw_special_fmul(a: f32, b: f32) -> f32 {
  let least = min(lw_float_magnitude(a), lw_float_magnitude(b));
  let most = max(lw_float_magnitude(a), lw_float_magnitude(b));
  let sign = lw_float_sign(a) ^ lw_float_sign(b);
  return lw_special_fproduct(sign, least == 0u, most == 0x7f800000u, most > 0x7f800000u);
}

fn lw_integer_fmul(a: f32, b: f32) -> f32 {
  if (lw_float_is_special(a) | lw_float_is_special(b)) { return lw_special_fmul(a, b); }
  let x = lw_float_unpack(bitcast<u32>(a));
  let y = lw_float_unpack(bitcast<u32>(b));
  let product = lw_mul_wide(x.significand, y.significand);
  let carried = product.y >> 31u;
  let top = (product.y | min(product.x, 1u)) << (1u - carried);
  let sign = lw_float_sign(a) ^ lw_float_sign(b);
  return lw_float_round(sign, x.exponent + y.exponent + i32(carried), top, lw_rn);
}

fn lw_integer_fma(a: f32, b: f32, c: f32) -> f32 {
  let addend_bits = bitcast<u32>(c);
  if (lw_float_is_special(a) | lw_float_is_special(b)) {
    let product = bitcast<u32>(lw_special_fmul(a, b));
    let cancels = (product ^ addend_bits) == lw_sign_bit;
    let with_zero = select(addend_bits, 0u, cancels);
    let with_infinity = select(product, 0x7fc00000u, cancels | isnanf(c));
    return bitcast<f32>(select(with_infinity, with_zero, (product << 1u) == 0u));
  }
  if (!isfinitef(c)) { return c; }
  let x = lw_float_unpack(bitcast<u32>(a));
  let y = lw_float_unpack(bitcast<u32>(b));
  let z = lw_float_unpack(addend_bits);
  let addend_exponent = select(z.exponent, lw_exponent_of_zero, z.significand == 0u);
  let product_sign = lw_float_sign(a) ^ lw_float_sign(b);

  // Each term's unit is at bit 60, which leaves room for a carry and a sign.
  let product = lw_mul_wide(x.significand >> 2u, y.significand);
  let addend = vec2u(0u, z.significand >> 3u);
  let gap = x.exponent + y.exponent - addend_exponent;
  let trailing = lw_shr64_sticky(select(addend, product, gap < 0), u32(abs(gap)));
  let subtracts = product_sign != lw_float_sign(c);
  let sum = lw_add64(select(product, addend, gap < 0), lw_negate64_if(trailing, subtracts));
  let sign = select(product_sign, lw_float_sign(c), gap < 0) ^ (sum.y & lw_sign_bit);
  let size = lw_negate64_if(sum, sum.y >= lw_sign_bit);
  return lw_float_from_wide(sign, size, addend_exponent + max(gap, 0) - 60, lw_rn);
}

// Rounds a 25-bit estimate that is less than one unit off, on the side that remainder tells.
fn lw_round_float_estimate(sign: u32, exponent: i32, estimate: i32, remainder: i32) -> f32 {
  return lw_float_round(sign, exponent, (u32(estimate) << 7u) + u32(clamp(remainder, -1, 1)), lw_rn);
}

fn lw_integer_fdiv(a: f32, b: f32) -> f32 {
  let sign = lw_float_sign(a) ^ lw_float_sign(b);
  if (lw_float_is_special(a) | lw_float_is_special(b)) {
    let is_zero = (lw_float_magnitude(a) == 0u) | isinff(b);
    let is_infinite = isinff(a) | (lw_float_magnitude(b) == 0u);
    return lw_special_fproduct(sign, is_zero, is_infinite, isnanf(a) | isnanf(b));
  }
  let x = lw_float_unpack(bitcast<u32>(a));
  let y = lw_float_unpack(bitcast<u32>(b));
  let borrows = u32(x.significand < y.significand);
  let dividend = x.significand >> (8u - borrows);
  let divisor = y.significand >> 8u;
  let inverse = 1.0 / f32(divisor);

  let estimate = u32(f32(dividend) * inverse * 0x1p24f);
  let quotient = i32(estimate) + i32(round(f32(i32((dividend << 24u) - estimate * divisor)) * inverse));
  let remainder = i32((dividend << 24u) - u32(quotient) * divisor);
  return lw_round_float_estimate(sign, x.exponent - y.exponent - i32(borrows), quotient, remainder);
}

fn lw_integer_fsqrt(a: f32) -> f32 {
  let bits = bitcast<u32>(a);
  if (bits - 1u >= 0x7f7fffffu) { return bitcast<f32>(select(bits, 0x7fc00000u, bits > lw_sign_bit)); }
  let x = lw_float_unpack(bits);
  // From 1 to 4, in units of 2^-23.
  let square = x.significand >> (8u - u32(x.exponent & 1));
  let inverse = inverseSqrt(f32(square) * 0x1p25f);

  let estimate = u32(f32(square) * 0x1p25f * inverse);
  let root = i32(estimate) + i32(round(f32(i32((square << 25u) - estimate * estimate)) * 0.5 * inverse));
  let remainder = i32((square << 25u) - u32(root) * u32(root));
  return lw_round_float_estimate(0u, x.exponent >> 1u, root, remainder);
}
`;
