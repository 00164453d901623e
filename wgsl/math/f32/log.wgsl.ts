import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { LOG } from "./coefficients.ts";

/**
 * logf(x): the natural logarithm.
 *
 * Method:  x = 2^k (1 + f) with |f| <= 1/3, and log(1 + f) = f + f^2 P(f) with P of degree 8.
 * Domain:  every f32. Subnormal and special arguments take a branch.
 */
export const log: Module = () => `
const lw_two_thirdsf = 0x3f2aaaabu;

// The logarithm of the positive normal number with these bits, or of what lw_normalizef returned.
fn lw_logf_ordinary(bits: u32) -> f32 {
  let exponent = (bits - lw_two_thirdsf) & 0xff800000u;
  let f = lw_fence(bitcast<f32>(bits - exponent) - 1.0);
  let log_significand = lw_fence(lw_fused(${horner("f", LOG)} * f, f, f));
  return lw_fused(f32(bitcast<i32>(exponent)), ${f32(Math.LN2 * 2 ** -23)}, log_significand);
}

// The logarithm of a zero, a negative number, infinity or NaN.
fn lw_logf_special(bits: u32) -> f32 {
  let otherwise = select(lw_nanf, lw_infinityf, bits == lw_infinityf);
  return bitcast<f32>(select(otherwise, lw_signf | lw_infinityf, (bits << 1u) == 0u));
}

fn logf(x: f32) -> f32 {
  var bits = bitcast<u32>(x);
  if (!lw_is_ordinaryf(bits)) {
    if (bits - 1u >= lw_least_normalf) { return lw_logf_special(bits); }
    bits = lw_normalizef(bits);
  }
  return lw_fence(lw_logf_ordinary(bits));
}
`;
