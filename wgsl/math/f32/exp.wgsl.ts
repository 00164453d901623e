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
 */
export const exp: Module = () => `
// The integer nearest x / ln 2.
fn lw_ln2_countf(x: f32) -> f32 { return round(x * ${f32(Math.LOG2E)}); }

// x 2^k for an integer k, if x and the result are normal.
fn lw_quick_scalef(x: f32, k: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) + (lw_integer_bitsf(k) << 23u));
}

// e^(x - k ln 2).
fn lw_exp_reducedf(x: f32, k: f32) -> f32 {
  let r = fma(k, ${f32(-LN2_SHORT[1])}, lw_fence(fma(k, ${f32(-LN2_SHORT[0])}, x)));
  return lw_fused(${horner("r", EXP.slice(1))}, r, 1.0);
}

// base + expm1(x.x + x.y - k ln 2), as two terms. base is 0 or at least 1/2 in size.
fn lw_expm1_plusf(x: vec2f, k: f32, base: f32) -> vec2f {
  let high = lw_fence(lw_fused(k, ${f32(-LN2_PAIR[0])}, x.x));
  let low = fma(k, ${f32(-LN2_PAIR[1])}, x.y);
  let r = high + low;
  let head = lw_fence(base + r);
  let lost = lw_fence(lw_fence(base - head) + high) + low;
  return vec2f(head, lw_fused(r * r, ${horner("r", EXPM1)}, lost));
}

// e^x, given as reduced 2^k, whatever x is.
fn lw_exp_resultf(x: f32, reduced: f32, k: f32) -> f32 {
  let size = lw_float_magnitude(x);
  if (size <= bitcast<u32>(87.0f)) { return lw_quick_scalef(reduced, k); }
  let limit = select(lw_infinityf, 0u, bitcast<i32>(x) < 0);
  let far = select(limit, lw_nanf, size > lw_infinityf);
  return select(lw_scalef(reduced, i32(k)), bitcast<f32>(far), size > bitcast<u32>(128.0f));
}

fn expf(x: f32) -> f32 {
  let k = lw_ln2_countf(x);
  return lw_exp_resultf(x, lw_exp_reducedf(x, k), k);
}

fn expm1f(argument: f32) -> f32 {
  // Below -18 the result rounds to -1.
  let is_far_below = bitcast<u32>(argument) - bitcast<u32>(-18.0f) <= lw_infinityf - bitcast<u32>(18.0f);
  let x = select(argument, -18.0, is_far_below);
  let k = lw_ln2_countf(x);
  let base = lw_sumf(1.0, lw_quick_scalef(-1.0, -min(k, 64.0)));
  let terms = lw_expm1_plusf(vec2f(x, 0.0), k, base.x);
  let result = lw_exp_resultf(x, terms.x + lw_fence(terms.y + base.y), k);
  return select(result, x, lw_float_magnitude(x) < bitcast<u32>(0x1p-25f));
}
`;
