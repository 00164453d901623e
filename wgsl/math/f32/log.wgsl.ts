import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { LN2_SHORT, LOG, LOG_CUBIC } from "./coefficients.ts";

/**
 * logf(x) = log x and log1pf(x) = log(1 + x).
 *
 * Method:  x = 2^k (1 + f) with |f| <= 1/3. k ln 2 + f - f^2 / 2 is summed as a pair, and a
 *          polynomial of degree 8 gives the rest. log1pf adds what rounding 1 + x lost.
 * Domain:  every f32. Subnormal and special arguments take a branch.
 */
export const log: Module = () => `
// k 2^23, for the positive normal number with these bits or for what lw_normalizef returned.
fn lw_log_exponentf(bits: u32) -> u32 { return (bits - bitcast<u32>(${f32(2 / 3)})) & 0xff800000u; }

// The f that goes with that k.
fn lw_log_fractionf(bits: u32) -> f32 {
  return lw_fence(bitcast<f32>(bits - lw_log_exponentf(bits)) - 1.0);
}

// The logarithm of such a number in the fewest steps, within 0.95 ulp.
fn lw_logf_ordinary(bits: u32) -> f32 {
  let exponent = lw_log_exponentf(bits);
  let f = lw_log_fractionf(bits);
  let log_significand = lw_fence(lw_fused(${horner("f", LOG)} * f, f, f));
  return lw_fused(f32(bitcast<i32>(exponent)), ${f32(Math.LN2 * 2 ** -23)}, log_significand);
}

// k ln 2 + log(1 + f) as two terms, good to 0.15 ulp.
fn lw_log_termsf(exponent: u32, f: f32) -> vec2f {
  let k = f32(bitcast<i32>(exponent));
  let whole = k * ${f32(LN2_SHORT[0] * 2 ** -23)};
  let square = f * f;
  let head = lw_fence(whole + fma(square, -0.5, f));
  let lost = lw_fused(-0.5 * f, f, lw_fence(lw_fence(whole - head) + f));
  let rest = fma(k, ${f32(LN2_SHORT[1] * 2 ** -23)}, lost);
  return vec2f(head, lw_fence(fma(square * f, ${horner("f", LOG_CUBIC)}, rest)));
}

// The logarithm of a zero, a negative number, infinity or NaN.
fn lw_logf_special(bits: u32) -> f32 {
  let otherwise = select(lw_nanf, lw_infinityf, bits == lw_infinityf);
  return bitcast<f32>(select(otherwise, lw_sign_bit | lw_infinityf, lw_is_zerof(bitcast<f32>(bits))));
}

fn logf(x: f32) -> f32 {
  var bits = bitcast<u32>(x);
  if (!lw_is_ordinaryf(bits)) {
    if (!lw_is_subnormalf(bits)) { return lw_logf_special(bits); }
    bits = lw_normalizef(bits);
  }
  let terms = lw_log_termsf(lw_log_exponentf(bits), lw_log_fractionf(bits));
  return lw_fence(terms.x + terms.y);
}

fn log1pf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  // Past 2^24 the order is wrong, and what that loses is too small to matter.
  let sum = lw_ordered_sumf(1.0, x);
  let bits = bitcast<u32>(sum.x);
  if (!lw_is_ordinaryf(bits)) { return lw_logf_special(bits); }
  let exponent = lw_log_exponentf(bits);
  let terms = lw_log_termsf(exponent, select(lw_log_fractionf(bits), x, exponent == 0u));
  let lost = select(sum.y, 0.0, exponent == 0u);
  let reciprocal = lw_reciprocalf(min(sum.x, 0x1p64f));
  let result = lw_fence(terms.x + lw_fence(fma(lost, reciprocal, terms.y)));
  return select(result, x, lw_float_magnitude(x) < bitcast<u32>(0x1p-24f));
}
`;
