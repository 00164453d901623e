import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { LN2_SHORT } from "./coefficients.ts";
import { COSH, SINH } from "./elementary_coefficients.ts";

/**
 * sinhf, coshf and tanhf, and their inverses.
 *
 * Method:  with |x| = k ln 2 + r, the first two are sums of cosh r and sinh r times 2^k +- 2^-k.
 *          tanh x is expm1(2x) / (expm1(2x) + 2), in pairs. The inverses are logarithms of pairs.
 * Domain:  every f32, with C99's special cases.
 * Error:   0.77 ulp (sinhf), 0.71 (coshf), 0.77 (tanhf), 0.62 (asinhf), 0.61 (acoshf) and 0.62
 *          (atanhf), over all inputs on an H200.
 */
export const hyperbolic: Module = () => `
// e^a + sign e^-a, over 2^k.
fn lw_hyperbolicf(a: f32, k: lw_wholef, sign: f32) -> f32 {
  let high = lw_less_ln2f(a, k.value);
  let low = k.value * ${f32(-LN2_SHORT[1])};
  let r = fma(k.value, ${f32(-LN2_SHORT[1])}, high);
  let z = r * r;
  let mirror = bitcast<f32>(bitcast<u32>(sign) - (min(k.bits & 0xffffu, 30u) << 24u));
  let of_cosh = lw_ordered_sumf(1.0, mirror);
  let of_sinh = lw_ordered_sumf(1.0, -mirror);
  let start = lw_pair_fmaf(of_sinh.x, high, of_cosh.x);
  let lost = lw_plusf(start.y, fma(r, of_sinh.y, of_cosh.y));
  let rest = fma(of_sinh.x, fma(r * z, ${horner("z", SINH)}, low), lost);
  return lw_totalf(vec2f(start.x, fma(of_cosh.x * z, ${horner("z", COSH)}, rest)));
}

// Half of e^|x| + sign e^-|x|.
fn lw_hyperbolic_sizef(x: f32, sign: f32) -> f32 {
  let a = abs(lw_keepf(x));
  let k = lw_ln2_countf(a);
  return lw_exp_resultf(fabsf(x), lw_hyperbolicf(a, k, sign), lw_wholef(k.value, k.bits - 1u));
}

fn sinhf(x: f32) -> f32 {
  return select(lw_signed_likef(lw_hyperbolic_sizef(x, -1.0), x), x, lw_size_is_betweenf(x, 0.0, 0x1p-32f));
}

fn coshf(x: f32) -> f32 { return lw_hyperbolic_sizef(x, 1.0); }

fn tanhf(x: f32) -> f32 {
  let twice = lw_timesf(min(abs(x), 10.0), 2.0);
  let k = lw_ln2_countf(twice);
  let unit = bitcast<f32>(lw_onef - (k.bits << 23u));
  let base = lw_ordered_sumf(1.0, -unit);
  let terms = lw_expm1_plusf(vec2f(twice, 0.0), k.value, base.x);
  let top = lw_tidyf(vec2f(terms.x, terms.y + base.y));
  let size = lw_totalf(lw_pair_divf(top, lw_pair_plusf(top, vec2f(2.0 * unit, 0.0))));
  let is_inside = lw_size_is_betweenf(x, 0x1p-32f, lw_float_from_bits(lw_infinityf));
  return select(x, lw_signed_likef(size, x), is_inside);
}

// log(x 2^count), for a tidy x of at least 1.
fn lw_log_of_pairf(x: vec2f, count: u32) -> f32 {
  let terms = lw_log_termsf(bitcast<u32>(x.x) + (count << 23u));
  return lw_totalf(vec2f(terms.x, fma(x.y, lw_reciprocalf(x.x), terms.y)));
}

// log(|x| + sqrt(x^2 + sign)). Past 2^16 the sign is lost, so the rest of the exponent is set aside.
fn lw_inverse_hyperbolicf(x: f32, sign: f32) -> f32 {
  let aside = max(lw_float_magnitude(x) >> 23u, 127u + 16u) - (127u + 16u);
  let a = lw_fence(bitcast<f32>(lw_float_magnitude(x) - (aside << 23u)));
  let square = lw_productf(a, a);
  let root = lw_pair_sqrtf(lw_tidyf(lw_pair_plusf(square, vec2f(sign, 0.0))));
  let sum = select(lw_pair_addf(vec2f(a, 0.0), root), lw_pair_addf(root, vec2f(a, 0.0)), sign > 0.0);
  return lw_log_of_pairf(sum, aside);
}

fn asinhf(x: f32) -> f32 {
  let result = lw_signed_likef(lw_inverse_hyperbolicf(x, 1.0), x);
  return select(x, result, lw_size_is_betweenf(x, 0x1p-12f, 0x1.fffffep127f));
}

fn acoshf(x: f32) -> f32 {
  let outside = bitcast<f32>(select(lw_nanf, lw_infinityf, bitcast<u32>(x) == lw_infinityf));
  return select(outside, lw_inverse_hyperbolicf(x, -1.0), lw_is_betweenf(bitcast<u32>(x), 1.0, 0x1.fffffep127f));
}

fn atanhf(x: f32) -> f32 {
  let a = abs(lw_keepf(x));
  var size = 0.5 * lw_log_of_pairf(lw_pair_divf(lw_ordered_sumf(1.0, a), lw_ordered_sumf(1.0, -a)), 0u);
  if (!lw_size_is_betweenf(x, 0x1p-12f, 0x1.fffffep-1f)) {
    let bits = lw_float_magnitude(x);
    size = bitcast<f32>(select(select(lw_nanf, lw_infinityf, bits == lw_onef), bits, bits < lw_onef));
  }
  return lw_signed_likef(size, x);
}
`;
