import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { EXP, LN2_PARTS } from "./coefficients.ts";

/**
 * expf(x): e^x.
 *
 * Method:  x = k ln 2 + r with |r| <= ln 2 / 2, a polynomial of degree 6 for e^r, and k added to
 *          the exponent field.
 * Domain:  every f32. Results that are subnormal or overflow take a branch.
 */
export const exp: Module = () => `
// The integer nearest x / ln 2.
fn lw_ln2_countf(x: f32) -> f32 { return round(x * ${f32(Math.LOG2E)}); }

// The low bits of this are those of the integer k, for |k| < 2^22.
fn lw_integer_bitsf(k: f32) -> u32 { return bitcast<u32>(k + 0x1.8p23f); }

// x less k times the leading part of ln 2, exactly.
fn lw_less_ln2f(x: f32, k: f32) -> f32 { return lw_fence(fma(k, ${f32(-LN2_PARTS[0])}, x)); }

fn expf(x: f32) -> f32 {
  let k = lw_ln2_countf(x);
  let r = fma(k, ${f32(-LN2_PARTS[1])}, lw_less_ln2f(x, k));
  let near_one = lw_fused(${horner("r", EXP.slice(1))}, r, 1.0);
  if (lw_sizef(x) > bitcast<u32>(87.0f)) { return lw_expf_edge(x, near_one, k); }
  return bitcast<f32>(bitcast<u32>(near_one) + (lw_integer_bitsf(k) << 23u));
}

// e^x = near_one 2^k, where that may not be a normal number.
fn lw_expf_edge(x: f32, near_one: f32, k: f32) -> f32 {
  let size = lw_sizef(x);
  let limit = select(lw_infinityf, 0u, bitcast<i32>(x) < 0);
  let far = select(limit, lw_nanf, size > lw_infinityf);
  return select(lw_scalef(near_one, i32(k)), bitcast<f32>(far), size > bitcast<u32>(128.0f));
}
`;
