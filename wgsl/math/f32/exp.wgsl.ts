import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { EXP, EXPM1, LN2_PAIR, LN2_SHORT } from "./coefficients.ts";

/**
 * expf(x) = e^x and expm1f(x) = e^x - 1.
 *
 * Method:  x = k ln 2 + r with |r| <= ln 2 / 2. expf takes a polynomial of degree 6 for e^r, in as
 *          few steps as 1 ulp allows. expm1f sums (1 - 2^-k) + (e^r - 1) as a pair. Both then add k
 *          to the exponent field.
 * Domain:  every f32. Results that are subnormal or overflow take a branch.
 * Error:   0.90 ulp at -5.848642 (expf) and 0.89 at 0.35573766 (expm1f), over all inputs on an
 *          H100.
 */
export const exp: Module = () => `
// The integer nearest x / ln 2.
fn lw_ln2_countf(x: f32) -> lw_wholef { return lw_nearest_wholef(x, ${f32(Math.LOG2E)}); }

// x 2^k, if x and the result are normal.
fn lw_quick_scalef(x: f32, k: lw_wholef) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) + (k.bits << 23u));
}

// x less k times the short first part of ln 2, exactly.
fn lw_less_ln2f(x: f32, k: f32) -> f32 { return lw_keepf(fma(k, ${f32(-LN2_SHORT[0])}, x)); }

// e^(x - k ln 2).
fn lw_exp_reducedf(x: f32, k: f32) -> f32 {
  let r = fma(k, ${f32(-LN2_SHORT[1])}, lw_less_ln2f(x, k));
  return lw_fused(${horner("r", EXP.slice(1))}, r, 1.0);
}

// base + expm1(x.x + x.y - k ln 2), as two terms. base is 0 or at least 1/2 in size.
fn lw_expm1_plusf(x: vec2f, k: f32, base: f32) -> vec2f {
  let high = lw_fused(k, ${f32(-LN2_PAIR[0])}, x.x);
  let low = fma(k, ${f32(-LN2_PAIR[1])}, x.y);
  let r = lw_plusf(high, low);
  let head = lw_plusf(r, base);
  let lost = lw_plusf(lw_plusf(lw_plusf(-head, base), high), low);
  return vec2f(head, lw_fused(r * r, ${horner("r", EXPM1)}, lost));
}

// e^x for |x| > 87 or NaN, given as reduced 2^k.
fn lw_exp_edgef(x: f32, reduced: f32, k: lw_wholef) -> f32 {
  if (lw_float_magnitude(x) <= bitcast<u32>(128.0f)) { return lw_scalef(reduced, lw_whole_to_int(k)); }
  return bitcast<f32>(select(select(lw_infinityf, 0u, signbitf(x)), lw_nanf, isnanf(x)));
}

// e^x for any x, given as reduced 2^k.
fn lw_exp_resultf(x: f32, reduced: f32, k: lw_wholef) -> f32 {
  var result = lw_quick_scalef(reduced, k);
  if (!lw_size_is_betweenf(x, 0.0, 87.0)) { result = lw_exp_edgef(x, reduced, k); }
  return result;
}

fn expf(argument: f32) -> f32 {
  let x = lw_keepf(argument);
  let k = lw_ln2_countf(x);
  return lw_exp_resultf(x, lw_exp_reducedf(x, k.value), k);
}

fn expm1f(argument: f32) -> f32 {
  let x = lw_keepf(argument);
  let k = lw_ln2_countf(x);
  let minus_unit = bitcast<f32>(bitcast<u32>(-1.0f) - (u32(min(lw_whole_to_int(k), 64)) << 23u));
  // For k < -24 the order is wrong, and a result within 0.71 ulp of -1 becomes -1.
  let base = lw_ordered_sumf(1.0, minus_unit);
  let terms = lw_expm1_plusf(vec2f(x, 0.0), k.value, base.x);
  let reduced = lw_plusf(terms.x, lw_plusf(terms.y, base.y));
  if (lw_size_is_betweenf(x, 0x1p-25f, 87.0)) { return lw_quick_scalef(reduced, k); }
  let size = lw_float_magnitude(x);
  if (size < lw_onef) { return x; }
  return select(lw_exp_edgef(x, reduced, k), -1.0, bitcast<i32>(x) < 0 && size <= lw_infinityf);
}
`;
