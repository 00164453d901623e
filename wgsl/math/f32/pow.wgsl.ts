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
  let f = lw_plusf(bitcast<f32>(bits - exponent), -1.0);
  let reciprocal = lw_reciprocalf(f + 2.0);
  let s = lw_timesf(f, reciprocal);
  let s_low = lw_fused(-s, f, lw_keepf(fma(s, -2.0, f))) * reciprocal;

  let square = lw_productf(s, s);
  let z = square.x;
  let cube = lw_productf(z, s);
  let whole = lw_timesf(k, ${f32(LN2_SHORT[0] * 2 ** -23)});
  let linear = lw_keepf(fma(s, 2.0, whole));
  let linear_lost = lw_keepf(fma(s, 2.0, lw_plusf(-linear, whole)));
  let head = lw_keepf(fma(cube.x, ${f32(2 / 3)}, linear));
  let head_lost = lw_fused(cube.x, ${f32(2 / 3)}, lw_plusf(-head, linear));

  // The derivative of 2 atanh(s) is 2 (1 + z + z^2 + ...).
  var rest = fma(fma(fma(z, z, z), s_low, s_low), 2.0, lw_plusf(linear_lost, head_lost));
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

// e^exponent, as reduced 2^k.
struct lw_powerf { exponent: f32, reduced: f32, k: lw_wholef }

fn lw_power_of_bitsf(bits: u32, y: f32) -> lw_powerf {
  let logarithm = lw_long_logf(bits);
  let product = lw_productf(y, logarithm.x);
  let exponent = vec2f(product.x, fma(y, logarithm.y, product.y));
  let rounded = lw_plusf(exponent.x, exponent.y);
  let k = lw_ln2_countf(rounded);
  let terms = lw_expm1_plusf(exponent, k.value, 1.0);
  return lw_powerf(rounded, lw_plusf(terms.x, terms.y), k);
}

// x^y for any arguments, given the power of |x| that holds for usual ones.
fn lw_pow_edgef(x: f32, y: f32, usual: lw_powerf) -> f32 {
  if (lw_is_zerof(y) || bitcast<u32>(x) == lw_onef) { return 1.0; }
  let size = lw_float_magnitude(x);
  let y_size = lw_float_magnitude(y);
  let kind = lw_fraction_and_parityf(y_size);
  let sign = select(0u, kind.y << 31u, signbitf(x) && kind.x == 0u);
  if (max(size, y_size) > lw_infinityf) { return lw_float_from_bits(lw_nanf); }
  if (lw_is_zerof(x) || size == lw_infinityf) {
    let is_infinite = (size != lw_infinityf) == signbitf(y);
    return bitcast<f32>(sign | select(0u, lw_infinityf, is_infinite));
  }
  if (signbitf(x) && kind.x != 0u) { return lw_float_from_bits(lw_nanf); }

  // Past 2^40 every result but that for |x| = 1 is 0 or infinite, as for an infinite y.
  let limit = bitcast<u32>(0x1p40f);
  var power = usual;
  if (size < lw_least_normalf || y_size > limit) {
    let bits = select(size, lw_normalizef(size), size < lw_least_normalf);
    power = lw_power_of_bitsf(bits, lw_signed_likef(bitcast<f32>(min(y_size, limit)), y));
  }
  return bitcast<f32>(sign | bitcast<u32>(lw_exp_resultf(power.exponent, power.reduced, power.k)));
}

fn powf(x: f32, y: f32) -> f32 {
  let power = lw_power_of_bitsf(lw_float_magnitude(x), lw_keepf(y));
  var result = lw_quick_scalef(power.reduced, power.k);
  let is_usual = lw_is_ordinaryf(bitcast<u32>(x)) & lw_size_is_betweenf(y, 0.0, 0x1p40f) &
    lw_size_is_betweenf(power.exponent, 0.0, 87.0);
  if (!is_usual) { result = lw_pow_edgef(x, y, power); }
  return result;
}
`;
