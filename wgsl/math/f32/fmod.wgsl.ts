import type { Module } from "../../template.ts";

/**
 * fmodf(x, y): x less the multiple of y that is next towards 0.
 *
 * Method:  long division of the significands, 19 bits a step. A float product guesses each digit to
 *          within 1, and the remainder, which may go negative on the way, is exact in 32 bits.
 * Domain:  every pair of f32. Quotients above 2^19 enter the loop, for at most 14 steps.
 * Error:   none.
 */
export const fmod: Module = () => `
// A remainder of dividend 2^shift that is smaller than the divisor, for |dividend| < 2 divisor.
fn lw_fmod_stepf(dividend: i32, shift: u32, divisor: i32, reciprocal: f32) -> i32 {
  let scaled_reciprocal = bitcast<f32>(bitcast<u32>(reciprocal) + (shift << 23u));
  let digit = i32(round(f32(dividend) * scaled_reciprocal));
  return bitcast<i32>((bitcast<u32>(dividend) << shift) - bitcast<u32>(digit) * u32(divisor));
}

fn fmodf(x: f32, y: f32) -> f32 {
  var top = lw_float_magnitude(x);
  var bottom = lw_float_magnitude(y);
  if (top >= lw_infinityf || bottom - 1u >= lw_infinityf) { return lw_float_from_bits(lw_nanf); }
  if (top < bottom) { return x; }
  if (bottom < lw_least_normalf) {
    bottom = lw_normalizef(bottom);
    top = select(top, lw_normalizef(top), top < lw_least_normalf);
  }
  let field = bitcast<i32>(bottom) >> 23u;
  let divisor = i32(lw_significandf(bottom));
  let reciprocal = lw_reciprocalf(f32(divisor));

  var gap = u32((bitcast<i32>(top) >> 23u) - field);
  var remainder = i32(lw_significandf(top));
  if (gap > 19u) {
    for (; gap > 19u; gap -= 19u) { remainder = lw_fmod_stepf(remainder, 19u, divisor, reciprocal); }
  }
  remainder = lw_fmod_stepf(remainder, gap, divisor, reciprocal);
  remainder += select(0, divisor, remainder < 0);
  return lw_signed_likef(select(lw_scalef(f32(remainder), field - 150), 0.0, remainder == 0), x);
}
`;
