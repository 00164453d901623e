import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { ATANH, LN2_SHORT } from "./coefficients.ts";

/**
 * powf(x, y) = x^y.
 *
 * Method:  e^(y log |x|), with the logarithm and the product kept as pairs. |x| = 2^k (1 + f) with
 *          1 + f within a factor sqrt 2 of 1, and log(1 + f) = 2 atanh(s) for s = f / (2 + f).
 * Domain:  every pair of f32, with C99's special cases. A negative x takes a short branch.
 * Error:   0.78 ulp at (34.402245, -24.769053), over 2^20 inputs on an H100.
 */
export const pow: Module = () => `
// The logarithm as two terms, to about 34 bits, of a positive normal number or of what
// lw_normalizef returned.
fn lw_long_logf(bits: u32) -> vec2f {
  let exponent = lw_log_exponentf(bits, ${f32(Math.SQRT1_2)});
  let k = f32(bitcast<i32>(exponent));
  let f = lw_fence(bitcast<f32>(bits - exponent) - 1.0);
  let reciprocal = lw_reciprocalf(f + 2.0);
  let s = lw_fence(f * reciprocal);
  let s_low = lw_fused(-s, f, lw_keepf(fma(s, -2.0, f))) * reciprocal;

  let square = lw_productf(s, s);
  let z = square.x;
  let cube = lw_productf(z, s);
  let whole = k * ${f32(LN2_SHORT[0] * 2 ** -23)};
  let linear = lw_keepf(fma(s, 2.0, whole));
  let linear_lost = fma(s, 2.0, lw_keepf(whole - linear));
  let head = lw_fence(fma(cube.x, ${f32(2 / 3)}, linear));
  let head_lost = lw_fused(cube.x, ${f32(2 / 3)}, lw_keepf(linear - head));

  // The derivative of 2 atanh(s) is 2 (1 + z + z^2 + ...).
  var rest = fma(fma(z, z, z) * s_low + s_low, 2.0, lw_keepf(linear_lost) + lw_fence(head_lost));
  rest = fma(fma(square.y, s, cube.y), ${f32(2 / 3)}, rest);
  rest = fma(k, ${f32(LN2_SHORT[1] * 2 ** -23)}, rest);
  return vec2f(head, fma(cube.x, ${horner("z", ATANH)}, rest));
}

// From the bits of |y| > 0: a word that is 0 only for an integer, and that integer modulo 2.
fn lw_fraction_and_parityf(size: u32) -> vec2u {
  let field = size >> 23u;
  let from_units = select(lw_significandf(size) << ((field - 119u) & 31u), 0u, field > 150u);
  return select(vec2u(from_units << 1u, from_units >> 31u), vec2u(1u, 0u), size < lw_onef);
}

fn powf(x: f32, y: f32) -> f32 {
  var bits = bitcast<u32>(x);
  var sign = 0u;
  let y_size = lw_float_magnitude(y);
  if (!lw_is_ordinaryf(bits) || y_size > lw_infinityf) {
    if (lw_is_zerof(y) || bits == lw_onef) { return 1.0; }
    let kind = lw_fraction_and_parityf(y_size);
    let is_negative = bits >= lw_sign_bit;
    sign = select(0u, kind.y << 31u, is_negative && kind.x == 0u);
    bits &= ~lw_sign_bit;
    if (max(bits, y_size) > lw_infinityf) { return lw_float_from_bits(lw_nanf); }
    if (lw_is_zerof(x) || bits == lw_infinityf) {
      let is_infinite = (bits != lw_infinityf) == (bitcast<i32>(y) < 0);
      return bitcast<f32>(sign | select(0u, lw_infinityf, is_infinite));
    }
    if (is_negative && kind.x != 0u) { return lw_float_from_bits(lw_nanf); }
    if (bits < lw_least_normalf) { bits = lw_normalizef(bits); }
  }
  // Past 2^40 every result but that for |x| = 1 is 0 or infinite, as for an infinite y.
  let power = lw_signed_likef(bitcast<f32>(min(y_size, bitcast<u32>(0x1p40f))), y);
  let logarithm = lw_long_logf(bits);
  let product = lw_productf(power, logarithm.x);
  let exponent = vec2f(product.x, fma(power, logarithm.y, product.y));
  let rounded = exponent.x + exponent.y;
  let k = lw_ln2_countf(rounded);
  let terms = lw_expm1_plusf(exponent, k, 1.0);
  let size = lw_exp_resultf(rounded, lw_fence(terms.x) + lw_keepf(terms.y), k);
  return bitcast<f32>(sign | bitcast<u32>(size));
}
`;
