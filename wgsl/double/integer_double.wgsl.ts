import { type Module, unroll, wgsl } from "../template.ts";

/**
 * Binary64 arithmetic in 32-bit integer code, correctly rounded to nearest over all doubles.
 *
 * Sums and products are formed exactly, or with a sticky bit, and rounded once. Quotients and roots
 * take 18 bits a step from an f32 estimate, which may be several ulps off: the exact remainder
 * corrects it. A remainder is small, so its low 64 bits are all of it.
 */
export const integerDouble: Module = () =>
  wgsl`
// With its leading bit at 62, where a sum has room to carry. field is at least 1.
fn lw_addend(x: double, field: u32) -> vec2u {
  return lw_shl64(vec2u(x.bits.x, dabs(x).bits.y - ((field - 1u) << 20u)), 10u);
}

fn lw_integer_dadd(a: double, b: double) -> double {
  let is_swapped = lw_less64(dabs(a).bits, dabs(b).bits);
  let large = lw_double_select(a, b, is_swapped);
  let small = lw_double_select(b, a, is_swapped);
  let subtracts = (a.bits.y ^ b.bits.y) >= lw_sign_bit;
  let field = max(lw_double_field(large), 1u);
  let small_field = max(lw_double_field(small), 1u);

  let aligned = lw_shr64_sticky(lw_addend(small, small_field), field - small_field);
  let sum = lw_add64(lw_addend(large, field), lw_negate64_if(aligned, subtracts));
  let zeros = lw_leading_zeros64(sum);
  // A subnormal sum is shifted only as far as the lowest exponent.
  let shift = min(zeros, field);
  let sign = lw_double_sign(large);

  if ((zeros == 64u) | (field - shift > 2045u) | (field == 2047u)) {
    let is_invalid = disnan(large) | (subtracts & (small_field == 2047u));
    let zero = lw_double_zero(a.bits.y & b.bits.y & lw_sign_bit);
    return lw_double_select(
      lw_double_select(lw_double_infinity(sign), zero, zeros == 64u), lw_double_nan, is_invalid);
  }
  return lw_double_assemble(sign, field - shift, lw_shl64(sum, shift), lw_rn);
}

// The result of a product or quotient that has a zero, infinite or NaN operand.
fn lw_special_product(sign: u32, is_zero: bool, is_infinite: bool, is_nan: bool) -> double {
  let result = lw_double_select(lw_double_infinity(sign), lw_double_zero(sign), is_zero);
  return lw_double_select(result, lw_double_nan, is_nan | (is_zero & is_infinite));
}

fn lw_special_dmul(a: double, b: double) -> double {
  let least = min(lw_double_size(a), lw_double_size(b));
  let most = max(lw_double_size(a), lw_double_size(b));
  let sign = lw_double_sign(a) ^ lw_double_sign(b);
  return lw_special_product(sign, least == 0u, most == 0xffe00000u, most > 0xffe00000u);
}

fn lw_integer_dmul(a: double, b: double) -> double {
  if (lw_double_is_special(a) | lw_double_is_special(b)) { return lw_special_dmul(a, b); }
  let x = lw_double_unpack(a);
  let y = lw_double_unpack(b);
  let product = lw_mul128(x.significand, y.significand);
  let carried = product.w >> 31u;
  let top = vec2u(product.z | u32(any(product.xy != vec2u(0u))), product.w);
  let sign = lw_double_sign(a) ^ lw_double_sign(b);
  return lw_double_round(sign, x.exponent + y.exponent + i32(carried), lw_shl64(top, 1u - carried));
}

fn lw_integer_dfma(a: double, b: double, c: double) -> double {
  if (!(disfinite(a) & disfinite(b))) {
    let product = lw_special_dmul(a, b);
    let is_invalid = disnan(c) | all(dneg(c).bits == product.bits);
    return lw_double_select(product, lw_double_nan, is_invalid);
  }
  if (!disfinite(c)) { return c; }
  let x = lw_double_unpack(a);
  let y = lw_double_unpack(b);
  let z = lw_double_unpack(c);
  let product_sign = lw_double_sign(a) ^ lw_double_sign(b);

  // Each term's unit is at bit 124, which leaves room for a carry and a sign.
  let product = lw_mul128(lw_shr64(x.significand, 2u), y.significand);
  let addend = vec4u(0u, 0u, lw_shr64(z.significand, 3u));
  let gap = x.exponent + y.exponent - z.exponent;
  let leading = select(product, addend, gap < 0);
  let trailing = lw_shr128_sticky(select(addend, product, gap < 0), u32(abs(gap)));
  let sum = lw_add128(leading, lw_negate128_if(trailing, product_sign != lw_double_sign(c)));
  if (all(sum == vec4u(0u))) { return lw_double_zero(product_sign & c.bits.y); }

  let sign = select(product_sign, lw_double_sign(c), gap < 0) ^ (sum.w & lw_sign_bit);
  let normal = lw_normalize128(lw_negate128_if(sum, sum.w >= lw_sign_bit));
  return lw_double_round(sign, z.exponent + max(gap, 0) + 3 - i32(normal.z), normal.xy);
}

// The nearest integer to scale times bits shift to shift + 31 of a signed remainder.
fn lw_next_digit(remainder: vec2u, shift: u32, scale: f32) -> vec2u {
  return lw_widen(i32(round(f32(i32(lw_shr64(remainder, shift).x)) * scale)));
}

// Rounds a 55-bit estimate that is less than one unit off, on the side that remainder tells.
fn lw_round_estimate(sign: u32, exponent: i32, estimate: vec2u, remainder: vec2u) -> double {
  let side = select(lw_widen(i32(remainder.y) >> 31u) | vec2u(1u, 0u), vec2u(0u), all(remainder == vec2u(0u)));
  return lw_double_round(sign, exponent, lw_add64(lw_shl64(estimate, 9u), side));
}

fn lw_integer_ddiv(a: double, b: double) -> double {
  let sign = lw_double_sign(a) ^ lw_double_sign(b);
  if (lw_double_is_special(a) | lw_double_is_special(b)) {
    let is_zero = lw_double_is_zero(a) | disinf(b);
    let is_infinite = disinf(a) | lw_double_is_zero(b);
    return lw_special_product(sign, is_zero, is_infinite, disnan(a) | disnan(b));
  }
  let x = lw_double_unpack(a);
  let y = lw_double_unpack(b);
  let borrows = u32(lw_less64(x.significand, y.significand));
  let divisor = lw_shr64(y.significand, 11u);
  let scale = 0x1p21f / f32(y.significand.y);

  var remainder = lw_shr64(x.significand, 11u - borrows);
  var quotient = vec2u(0u);
  var digit: vec2u;
${
    unroll(3, () => `
  digit = lw_next_digit(remainder, 24u, scale);
  quotient = lw_add64(lw_shl64(quotient, 18u), digit);
  remainder = lw_sub64(lw_shl64(remainder, 18u), lw_mul64(digit, divisor));`)
  }
  return lw_round_estimate(sign, x.exponent - y.exponent - i32(borrows), quotient, remainder);
}

fn lw_integer_dsqrt(a: double) -> double {
  if (lw_double_is_special(a) | dsignbit(a)) {
    return lw_double_select(a, lw_double_nan, dsignbit(a) & !lw_double_is_zero(a));
  }
  let x = lw_double_unpack(a);
  // From 1 to 4, in units of 2^-52. The root gains 18 fraction bits at each step.
  let square = lw_shr64(x.significand, 11u - u32(x.exponent & 1));
  let leading = f32(lw_shr64(square, 24u).x) * 0x1p-28f;
  let inverse = inverseSqrt(leading);

  let first = u32(round(leading * inverse * 0x1p18f));
  var remainder = lw_sub64(square, lw_mul_wide(first << 8u, first << 8u));
  var root = lw_add64(lw_shl64(vec2u(first, 0u), 18u), lw_next_digit(remainder, 10u, inverse * 0x1p-7f));
  remainder = lw_sub64(lw_shl64(square, 20u), lw_mul64(root, root));
  root = lw_add64(lw_shl64(root, 18u), lw_next_digit(remainder, 12u, inverse * 0x1p-7f));
  remainder = lw_sub64(lw_shl64(square, 56u), lw_mul64(root, root));
  return lw_round_estimate(0u, x.exponent >> 1u, root, remainder);
}
`;
