import { type Module, wgsl } from "../template.ts";

/**
 * Floats taken apart and put together in integer code. Both are exact for every finite number,
 * subnormals included, and rounding is IEEE 754's in all four modes.
 *
 * A significand fills its words from the top, so a number is `significand * 2^(exponent - 31)` in
 * f32 and `significand * 2^(exponent - 63)` in f64. Its lowest bit is sticky: it is set if anything
 * nonzero was dropped below it. A `sign` is bit 31 of a word. Modes are constants at each call site,
 * so compilers drop the other three.
 */
export const rounding: Module = () =>
  wgsl`
const lw_rn = 0u;
const lw_rz = 1u;
const lw_ru = 2u;
const lw_rd = 3u;

const lw_sign_bit = 0x80000000u;

// Zero's exponent is so low that a product with zero stays below every number.
const lw_exponent_of_zero = -8192;

struct lw_float_parts { significand: u32, exponent: i32 }
struct lw_double_parts { significand: vec2u, exponent: i32 }

fn lw_rounds_outward(sign: u32, mode: u32) -> bool {
  return mode == select(lw_rd, lw_ru, sign == 0u);
}

// What to add to word so that dropping its low count bits rounds it.
fn lw_rounding_bias(word: u32, count: u32, sign: u32, mode: u32) -> u32 {
  let all_dropped = (1u << count) - 1u;
  let directed = select(0u, all_dropped, lw_rounds_outward(sign, mode));
  return select(directed, (all_dropped >> 1u) + ((word >> count) & 1u), mode == lw_rn);
}

fn lw_shr32_sticky(a: u32, count: u32) -> u32 {
  let n = min(count, 31u);
  let kept = a >> n;
  return kept | u32((kept << n) != a);
}

fn lw_shr64_sticky(a: vec2u, count: u32) -> vec2u {
  let n = min(count, 63u);
  let kept = lw_shr64(a, n);
  return vec2u(kept.x | u32(any(lw_shl64(kept, n) != a)), kept.y);
}

// x times 2^count, where both are normal numbers.
fn lw_double_shift(x: double, count: i32) -> double {
  return double(vec2u(x.bits.x, x.bits.y + (u32(count) << 20u)));
}

// From 2^-120 to 2^120.
fn lw_double_is_moderate(x: double) -> bool { return x.bits.y - ((1023u - 120u) << 20u) < (240u << 20u); }

// These two take positive numbers in f32's normal range, and are faster than conversions. The first
// truncates, which is enough for an estimate.
fn lw_rough_float(x: double) -> f32 { return bitcast<f32>(lw_shr64(x.bits, 29u).x + 0x40000000u); }

fn lw_quick_double(x: f32) -> double {
  return double(vec2u(bitcast<u32>(x) << 29u, (bitcast<u32>(x) >> 3u) + 0x38000000u));
}

// For finite numbers. The sign is ignored, and zero's exponent means nothing.
fn lw_float_unpack(bits: u32) -> lw_float_parts {
  let field = max((bits >> 23u) & 0xffu, 1u);
  let significand = (bits & 0x7fffffffu) - ((field - 1u) << 23u);
  let shift = countLeadingZeros(significand);
  return lw_float_parts(significand << (shift & 31u), i32(field - shift) - 119);
}

// For finite numbers. The sign is ignored.
fn lw_double_unpack(x: double) -> lw_double_parts {
  let field = lw_double_field(x);
  let top = lw_shl64(x.bits, 11u);
  if (field != 0u) { return lw_double_parts(vec2u(top.x, top.y | lw_sign_bit), i32(field) - 1023); }
  let shift = lw_leading_zeros64(top);
  let exponent = select(-1022 - i32(shift), lw_exponent_of_zero, shift == 64u);
  return lw_double_parts(lw_shl64(top, shift & 63u), exponent);
}

// The significand's top bit must be set, unless the exponent is below the normal range.
fn lw_float_round(sign: u32, exponent: i32, significand: u32, mode: u32) -> f32 {
  var word = significand;
  var field = u32(exponent + 126);
  if (field > 253u) {
    word = select(lw_shr32_sticky(word, u32(-126 - exponent)), 0xffffffffu, exponent > 0);
    field = select(0u, 253u, exponent > 0);
  }
  // The leading bit adds one to the field, and so does a carry out of the fraction.
  let carry = ((word & 0xffu) + lw_rounding_bias(word, 8u, sign, mode)) >> 8u;
  return bitcast<f32>((sign | (field << 23u)) + (word >> 8u) + carry);
}

// size times 2^scale, with a sign unless size is 0.
fn lw_float_from_wide(sign: u32, size: vec2u, scale: i32, mode: u32) -> f32 {
  let zeros = lw_leading_zeros64(size);
  let top = lw_shl64(size, zeros & 63u);
  let rounded = lw_float_round(sign, scale + 63 - i32(zeros), top.y | min(top.x, 1u), mode);
  return bitcast<f32>(select(bitcast<u32>(rounded), 0u, zeros == 64u));
}

// field is the biased exponent less one, from 0 to 2045: the leading bit adds the one.
fn lw_double_assemble(sign: u32, field: u32, significand: vec2u, mode: u32) -> double {
  let carry = ((significand.x & 0x7ffu) + lw_rounding_bias(significand.x, 11u, sign, mode)) >> 11u;
  return double(lw_add64(lw_shr64(significand, 11u), vec2u(carry, sign | (field << 20u))));
}

// To nearest. The significand's top bit must be set, unless the exponent is below the normal range.
fn lw_double_round(sign: u32, exponent: i32, significand: vec2u) -> double {
  var words = significand;
  var field = u32(exponent + 1022);
  if (field > 2045u) {
    words = select(lw_shr64_sticky(words, u32(-1022 - exponent)), vec2u(0xffffffffu), exponent > 0);
    field = select(0u, 2045u, exponent > 0);
  }
  return lw_double_assemble(sign, field, words, lw_rn);
}
`;
