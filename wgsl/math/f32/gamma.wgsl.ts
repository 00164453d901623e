import { pair } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { PI } from "./elementary_coefficients.ts";
import { LGAMMA_MIDDLE, LOG_PI, STIRLING, STIRLING_OFFSET } from "./special_coefficients.ts";

const [MIDDLE, ...MIDDLE_SLOPE] = LGAMMA_MIDDLE;

/**
 * lgammaf(x) = log |gamma(x)|, and tgammaf(x) = gamma(x).
 *
 * Method:  log gamma(a) as a pair. From 3 up that is Stirling's series, refitted. From 1 to 3 it is
 *          (a - 1) (a - 2) times a polynomial, which keeps its zeros exact, and below 1 that at a + 1
 *          less log a. A negative x is reflected: gamma(-a) = -pi / (a sin(pi a) gamma(a)).
 * Domain:  every f32, with C99's special cases.
 * Error:   0.84 ulp (lgammaf) and 0.89 (tgammaf), over all inputs on an H200. Below 0, lgammaf's
 *          are ulps of max(1, |result|).
 */
export const gamma: Module = () => `
// log gamma(a), for a from 2^-40 to 2^61.
fn lw_log_gammaf(a: f32, log_a: vec2f) -> vec2f {
  if (a >= 3.0) {
    let inverse = lw_reciprocalf(a);
    let w = inverse * inverse;
    let product = lw_pair_mulf(lw_ordered_sumf(a, -0.5), vec2f(lw_plusf(log_a.x, -1.0), log_a.y));
    let sum = lw_pair_plusf(product, ${pair(STIRLING_OFFSET)});
    return vec2f(sum.x, fma(inverse, ${horner("w", STIRLING)}, sum.y));
  }
  let less_one = lw_plusf(a, -1.0);
  let v = select(lw_plusf(a, -2.0), less_one, a < 1.0);
  let ratio = lw_pair_fmaf(v, ${horner("v", MIDDLE_SLOPE)}, ${pair(MIDDLE)}.x);
  let zeros = lw_productf(v, select(less_one, a, a < 1.0));
  let middle = lw_pair_mulf(zeros, vec2f(ratio.x, ratio.y + ${pair(MIDDLE)}.y));
  return lw_pair_addf(select(vec2f(0.0), -log_a, a < 1.0), middle);
}

// a |sin(pi x)|, tidy.
fn lw_reflectorf(a: f32, x: f32) -> vec2f {
  let sine = lw_sine_termsf(lw_reduce_half_turnsf(x), 0u);
  return lw_tidyf(lw_pair_mulf(vec2f(a, 0.0), select(sine, -sine, sine.x < 0.0)));
}

fn lw_is_gamma_polef(x: f32) -> bool {
  return lw_is_zerof(x) | (signbitf(x) & (lw_fraction_and_parityf(lw_float_magnitude(x)).x == 0u));
}

// Whether x is negative, and too large for gamma(x) to be just 1 / x.
fn lw_needs_reflectionf(x: f32) -> bool { return bitcast<u32>(x) >= bitcast<u32>(-0x1p-32f); }

fn lgammaf(x: f32) -> f32 {
  var bits = lw_float_magnitude(x);
  var a = bitcast<f32>(bits);
  var aside = 0;
  let is_usual = lw_is_betweenf(bitcast<u32>(x), 0x1p-40f, 0x1p60f);
  if (!is_usual) {
    // Past 2^60 the result is a (log a - 1), so the rest of a's exponent is set aside.
    aside = max(i32(bits >> 23u) - (127 + 60), 0);
    a = bitcast<f32>(max(bits - (u32(aside) << 23u), bitcast<u32>(0x1p-40f)));
    bits = select(bits, lw_normalizef(bits), bits < lw_least_normalf);
  }
  a = lw_fence(a);
  let of_size = lw_log_gammaf(a, lw_log_termsf(bits));
  var result = lw_totalf(of_size);
  if (!is_usual) {
    if (lw_needs_reflectionf(x)) {
      let reflector = lw_reflectorf(a, x);
      let terms = lw_log_termsf(bitcast<u32>(reflector.x));
      let logarithm = vec2f(terms.x, fma(reflector.y, lw_reciprocalf(reflector.x), terms.y));
      result = lw_totalf(lw_pair_plusf(-lw_pair_plusf(of_size, logarithm), ${pair(LOG_PI)}));
    }
    result = select(result, lw_scalef(result, aside), aside > 0);
    result = select(result, lw_float_from_bits(lw_infinityf), lw_is_gamma_polef(x) | isinff(x));
    result = select(result, x, isnanf(x));
  }
  return result;
}

fn tgammaf(x: f32) -> f32 {
  // Below 2^-40 the result is 1 / x, so the rest of the exponent is set aside. By 64 it is out of range.
  let split = lw_splitf(x);
  let aside = max(-40 - split.count, 0);
  let a = lw_fence(min(bitcast<f32>(bitcast<u32>(split.value) + (u32(clamp(split.count, -40, 6)) << 23u)), 64.0));
  let reflects = lw_needs_reflectionf(x);
  let of_size = lw_tidyf(lw_log_gammaf(a, lw_long_logf(bitcast<u32>(a))));
  let exponent = select(of_size, -of_size, reflects);
  let k = lw_ln2_countf(exponent.x);
  var power = lw_expm1_plusf(exponent, k.value, 1.0);
  var sign = lw_float_sign(x);
  if (reflects) {
    power = lw_pair_divf(lw_pair_mulf(lw_tidyf(power), ${pair(PI)}), lw_reflectorf(a, x));
    sign ^= u32(min(abs(x), 0x1p24f)) << 31u;
  }
  var size = lw_scalef(lw_totalf(power), lw_whole_to_int(k) + aside);
  if (!lw_is_ordinaryf(bitcast<u32>(x))) {
    let is_undefined = isnanf(x) | (lw_is_gamma_polef(x) & !lw_is_zerof(x));
    size = select(size, lw_float_from_bits(lw_infinityf), lw_is_zerof(x));
    size = select(size, lw_float_from_bits(lw_nanf), is_undefined);
  }
  return bitcast<f32>(bitcast<u32>(size) | sign);
}
`;
