import { type Module, wgsl } from "../../../template.ts";

/**
 * `lw_real` and `lw_wide` as one type: a sign, an exponent and a 64-bit significand. Operations
 * truncate, and are good to about 2^-61, which leaves a double's rounding 8 bits to spare.
 */
export const numbers: Module = (target) =>
  wgsl`
// significand * 2^(exponent - 63), with the top bit set unless it is zero. The sign is in bit 31.
struct lw_real { significand: vec2u, exponent: i32, sign: u32 }
alias lw_wide = lw_real;

// The high word of the product of a signed word, in 16-bit halves, and an unsigned one, to within 2.
fn lw_cross_term(high: i32, low: i32, word: u32) -> i32 {
  let top = word >> 16u;
  return high * i32(top) + ((high * i32(word & 0xffffu)) >> 16u) + i32((u32(low) * top) >> 16u);
}

// The high half of the product of two signed numbers, to within 4 units.
fn lw_fixed_mul(a: vec2u, b: vec2u) -> vec2u {
#if ${target.int64 && !target.reproducible}
  let x = i64(i32(a.y));
  let y = i64(i32(b.y));
  // Deno's compiler would extend the sign of a u32 that goes straight to i64.
  let crossed = ((x * i64(u64(b.x))) >> 32u) + ((y * i64(u64(a.x))) >> 32u);
  return lw_split(u64(x * y + crossed + 1li));
#else
  let a1 = i32(a.y) >> 16u;
  let a0 = i32(a.y & 0xffffu);
  let b1 = i32(b.y) >> 16u;
  let b0 = i32(b.y & 0xffffu);
  let first = a1 * b0 + i32((u32(a0) * u32(b0)) >> 16u);
  let second = a0 * b1 + (first & 0xffff);
  let high = vec2u(a.y * b.y, u32(a1 * b1 + (first >> 16u) + (second >> 16u)));
  let crossed = lw_add64(high, lw_widen(lw_cross_term(a1, a0, b.x) + 2));
  return lw_add64(crossed, lw_widen(lw_cross_term(b1, b0, a.x) + 2));
#endif
}

// x times word over 2^count, modulo 2^64, for a count from 1 to 32.
fn lw_times_word(x: vec2u, word: u32, count: u32) -> vec2u {
  return lw_add64(lw_shl64(lw_mul_wide(x.y, word), 32u - count), lw_shr64(lw_mul_wide(x.x, word), count));
}

// error + weight error^2, with the point at 64, for an error below 2^-17.
fn lw_error_series(error: vec2u, weight: f32) -> vec2u {
  let rough = f32(i32(lw_shr64(error, 16u).x));
  return lw_add64(error, vec2u(u32(rough * rough * (weight * 0x1p-32f)), 0u));
}

// 1 / x with its point at 62, for an unsigned x from 0.8 to 2 with its point at 63.
fn lw_fixed_inverse(x: vec2u) -> vec2u {
  let estimate = u32(0x1p55f / f32(x.y));
  // The product is 1 - error, with its point at 64. The inverse is estimate (1 + error + error^2).
  let series = lw_error_series(lw_sub64(vec2u(0u), lw_times_word(x, estimate, 23u)), 1.0);
  let start = vec2u(0u, estimate << 6u);
  return lw_add64(start, lw_fixed_mul(series, start));
}

// x must fit.
fn lw_real_to_fixed(x: lw_real, point: i32) -> vec2u {
  return lw_negate64_if(lw_shr64(x.significand, u32(min(63 - x.exponent - point, 63))), x.sign != 0u);
}

fn lw_real_of_fixed(x: vec2u, point: i32) -> lw_real {
  let size = lw_negate64_if(x, x.y >= lw_sign_bit);
  let zeros = lw_leading_zeros64(size);
  let exponent = select(63 - point - i32(zeros), lw_exponent_of_zero, zeros == 64u);
  return lw_real(lw_shl64(size, zeros & 63u), exponent, x.y & lw_sign_bit);
}

// A subnormal becomes zero.
fn lw_real_of(given: double) -> lw_real {
#if ${target.cutsLoopsShort}
  // Where a branch depends on uniforms alone, Mesa 22.3 walks every path back to them, which through
  // a polynomial never ends. Its walk stops at a zero from workgroup memory.
  let x = double(given.bits | lw_zeros);
#else
  let x = given;
#endif
  let field = i32(lw_double_field(x));
  let significand = select(lw_shl64(x.bits, 11u) | vec2u(0u, lw_sign_bit), vec2u(0u), field == 0);
  return lw_real(significand, select(field - 1023, lw_exponent_of_zero, field == 0), lw_double_sign(x));
}

fn lw_real_power_of_two(count: i32, sign: u32) -> lw_real { return lw_real(vec2u(0u, lw_sign_bit), count, sign); }
fn lw_real_of_integer(x: i32) -> lw_real { return lw_real_of_fixed(lw_widen(x), 0); }

fn lw_real_round(x: lw_real) -> double {
  return lw_double_assemble(x.sign, u32(max(x.exponent + 1022, 0)), x.significand, lw_rn);
}

fn lw_real_exponent(x: lw_real) -> i32 { return x.exponent; }

fn lw_real_add(a: lw_real, b: lw_real) -> lw_real {
  let point = 61 - max(a.exponent, b.exponent);
  return lw_real_of_fixed(lw_add64(lw_real_to_fixed(a, point), lw_real_to_fixed(b, point)), point);
}

// The low words' own product is left out. It is 0 wherever a product has to be exact.
fn lw_real_mul(a: lw_real, b: lw_real) -> lw_real {
  let first = lw_mul_wide(a.significand.y, b.significand.x).y;
  let second = lw_mul_wide(a.significand.x, b.significand.y).y;
  let top = lw_add64(lw_mad_wide(a.significand.y, b.significand.y, first), vec2u(second, 0u));
  let carried = top.y >= lw_sign_bit;
  return lw_real(select(lw_shl64(top, 1u), top, carried), a.exponent + b.exponent + i32(carried), a.sign ^ b.sign);
}

fn lw_real_fma(a: lw_real, b: lw_real, c: lw_real) -> lw_real { return lw_real_add(lw_real_mul(a, b), c); }

// x (top - x), where top is a power of two.
fn lw_real_parabola(x: lw_real, top: lw_real) -> lw_real {
  return lw_real_mul(x, lw_real_add(top, lw_real(x.significand, x.exponent, x.sign ^ lw_sign_bit)));
}

// factor is a power of two, of either sign.
fn lw_real_scale(x: lw_real, factor: lw_real) -> lw_real {
  return lw_real(x.significand, x.exponent + factor.exponent, x.sign ^ factor.sign);
}

// For x > 0.
fn lw_real_inverse(x: lw_real) -> lw_real {
  return lw_real_of_fixed(lw_fixed_inverse(x.significand), 62 + x.exponent);
}

// For x > 0.
fn lw_real_rsqrt(x: lw_real) -> lw_real {
  let is_odd = u32(x.exponent & 1);
  let leading = bitcast<f32>(((126u + is_odd) << 23u) + (x.significand.y >> 8u));
  let estimate = u32(inverseSqrt(leading) * 0x1p24f);
  // The product is 1 - error. The root is estimate (1 + error / 2 + 3 error^2 / 8).
  let product = lw_times_word(lw_times_word(x.significand, estimate, 24u), estimate << is_odd, 23u);
  let series = lw_error_series(lw_sub64(vec2u(0u), product), 0.75);
  let root = lw_add64(vec2u(0u, estimate << 7u), lw_fixed_mul(series, vec2u(0u, estimate << 6u)));
  let zeros = countLeadingZeros(root.y) & 3u;
  return lw_real(lw_shl64(root, zeros), -i32(zeros) - (x.exponent >> 1u), 0u);
}

fn lw_wide_of(x: lw_real) -> lw_wide { return x; }
fn lw_wide_head(x: lw_wide) -> lw_real { return x; }
fn lw_wide_real(x: lw_wide) -> lw_real { return x; }
fn lw_wide_tidy(x: lw_wide) -> lw_wide { return x; }
fn lw_wide_scale(x: lw_wide, factor: lw_real) -> lw_wide { return lw_real_scale(x, factor); }
fn lw_ordered_sum(a: lw_real, b: lw_real) -> lw_wide { return lw_real_add(a, b); }
fn lw_wide_sum(a: lw_real, b: lw_real) -> lw_wide { return lw_real_add(a, b); }
fn lw_wide_add(a: lw_wide, b: lw_wide) -> lw_wide { return lw_real_add(a, b); }
fn lw_wide_mul(a: lw_wide, b: lw_wide) -> lw_wide { return lw_real_mul(a, b); }
fn lw_wide_mul_real(a: lw_wide, b: lw_wide) -> lw_real { return lw_real_mul(a, b); }
fn lw_wide_fma(a: lw_real, b: lw_wide, c: lw_wide) -> lw_wide { return lw_real_fma(a, b, c); }
fn lw_wide_div(a: lw_wide, b: lw_wide) -> lw_wide { return lw_real_mul(a, lw_real_inverse(b)); }
fn lw_wide_sqrt(x: lw_wide) -> lw_wide { return lw_real_mul(x, lw_real_rsqrt(x)); }
`;
