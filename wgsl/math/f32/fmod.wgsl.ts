import type { Module } from "../../template.ts";

/**
 * fmodf(x, y): x less the multiple of y that is next towards 0.
 *
 * Method:  long division of the significands, 19 bits a step. A float product guesses each digit to
 *          within 1, and the remainder, which may go negative on the way, is exact in 32 bits.
 * Domain:  every pair of f32. Quotients above 2^19 and extreme divisors take a branch, which loops
 *          at most 14 times.
 * Error:   none.
 */
export const fmod: Module = () => `
// A remainder of dividend 2^shift that is smaller than the divisor, for |dividend| < 2 divisor.
fn lw_fmod_stepf(dividend: i32, shift: u32, divisor: i32, reciprocal: f32) -> i32 {
  let scaled_reciprocal = bitcast<f32>(bitcast<u32>(reciprocal) + (shift << 23u));
  let digit = i32(round(f32(dividend) * scaled_reciprocal));
  return bitcast<i32>((bitcast<u32>(dividend) << shift) - bitcast<u32>(digit) * u32(divisor));
}

// The remainder of the significands, which have the same unit once top's is shifted left by gap.
fn lw_fmod_significandsf(top: u32, bottom: u32, gap: u32) -> f32 {
  let divisor = i32(lw_significandf(bottom));
  let reciprocal = lw_reciprocalf(f32(divisor));
  var remainder = i32(lw_significandf(top));
  var left = gap;
  for (; left > 19u; left -= 19u) {
    remainder = lw_fmod_stepf(remainder, 19u, divisor, reciprocal);
  }
  remainder = lw_fmod_stepf(remainder, left, divisor, reciprocal);
  return f32(remainder + select(0, divisor, remainder < 0));
}

// The bits of a finite size other than 0, with an exponent field that may be negative.
fn lw_fmod_operandf(size: u32) -> u32 {
  return select(size, lw_normalizef(size), size < lw_least_normalf);
}

fn lw_fmod_anyf(x: f32, y: f32) -> f32 {
  if (!isfinitef(x) || isnanf(y) || lw_is_zerof(y)) { return lw_float_from_bits(lw_nanf); }
  if (lw_float_magnitude(x) < lw_float_magnitude(y)) { return x; }
  let top = lw_fmod_operandf(lw_float_magnitude(x));
  let bottom = lw_fmod_operandf(lw_float_magnitude(y));
  let field = bitcast<i32>(bottom) >> 23u;
  let units = lw_fmod_significandsf(top, bottom, u32((bitcast<i32>(top) >> 23u) - field));
  return lw_signed_likef(select(lw_scalef(units, field - 150), 0.0, units == 0.0), x);
}

fn fmodf(x: f32, y: f32) -> f32 {
  let top = lw_float_magnitude(x);
  let bottom = lw_float_magnitude(y);
  if (!lw_is_betweenf(bottom, 0x1p-64f, 0x1p64f) || top > bottom + (19u << 23u)) {
    return lw_fmod_anyf(x, y);
  }
  // The same step in floats: the remainder is a multiple of y's last place, and below y.
  let dividend = bitcast<f32>(top);
  let divisor = bitcast<f32>(bottom);
  let digit = round(dividend * lw_reciprocalf(divisor));
  let remainder = lw_fused(-digit, divisor, dividend);
  let size = select(remainder, remainder + divisor, remainder < 0.0);
  return select(copysignf(size, x), x, top < bottom);
}
`;
