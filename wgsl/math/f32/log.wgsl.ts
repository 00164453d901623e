import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { LN2_SHORT, LOG, LOG1P, LOG_QUICK } from "./coefficients.ts";

/**
 * logf(x) = log x and log1pf(x) = log(1 + x).
 *
 * Method:  the argument is 2^k (1 + f). k ln 2 + f - f^2 / 2 is summed as a pair, and a polynomial
 *          of degree 8 gives the rest. logf has |f| <= 1/3. log1pf has -1/4 <= f <= 1/2, where f is
 *          exact although 1 + x is not.
 * Domain:  every f32. Subnormal and special arguments take a branch.
 * Error:   0.59 ulp at 0.6714176 (logf) and 0.64 at -0.27660465 (log1pf), over all inputs on an
 *          H100.
 */
export const log: Module = () => `
// The k 2^23 that brings a number between least and 2 least. The bits are those of a positive
// normal number, or what lw_normalizef returned.
fn lw_log_exponentf(bits: u32, least: f32) -> u32 {
  return (bits - bitcast<u32>(least)) & 0xff800000u;
}

// The logarithm in the fewest steps, within 2^-23 plus half an ulp.
fn lw_quick_logf(bits: u32) -> f32 {
  let exponent = lw_log_exponentf(bits, ${f32(2 / 3)});
  let f = lw_plusf(bitcast<f32>(bits - exponent), -1.0);
  let log_significand = ${horner("f", LOG_QUICK)} * f;
  return lw_fused(f32(bitcast<i32>(exponent)), ${f32(Math.LN2 * 2 ** -23)}, log_significand);
}

// k ln 2 + f - f^2 / 2 + cubic f^3, as two terms.
fn lw_log_sumf(exponent: u32, f: f32, cubic: f32) -> vec2f {
  let k = f32(bitcast<i32>(exponent));
  let square = f * f;
  let head = lw_keepf(fma(k, ${f32(LN2_SHORT[0] * 2 ** -23)}, fma(square, -0.5, f)));
  let less_whole = lw_keepf(fma(k, ${f32(LN2_SHORT[0] * 2 ** -23)}, -head));
  let lost = lw_fused(-0.5 * f, f, lw_plusf(less_whole, f));
  let rest = fma(k, ${f32(LN2_SHORT[1] * 2 ** -23)}, lost);
  return vec2f(head, fma(square * f, cubic, rest));
}

// The logarithm of a zero, a negative number, infinity or NaN.
fn lw_logf_special(x: f32) -> f32 {
  let otherwise = select(lw_nanf, lw_infinityf, bitcast<u32>(x) == lw_infinityf);
  return bitcast<f32>(select(otherwise, lw_sign_bit | lw_infinityf, lw_is_zerof(x)));
}

fn lw_log_termsf(bits: u32) -> vec2f {
  let exponent = lw_log_exponentf(bits, ${f32(2 / 3)});
  let f = lw_plusf(bitcast<f32>(bits - exponent), -1.0);
  return lw_log_sumf(exponent, f, ${horner("f", LOG)});
}

fn lw_log_of_bitsf(bits: u32) -> f32 { return lw_totalf(lw_log_termsf(bits)); }

fn logf(x: f32) -> f32 {
  let bits = bitcast<u32>(x);
  var result = lw_log_of_bitsf(bits);
  if (!lw_is_ordinaryf(bits)) {
    result = select(lw_logf_special(x), lw_log_of_bitsf(lw_normalizef(bits)), lw_is_subnormalf(bits));
  }
  return result;
}

fn log1pf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  let bits = bitcast<u32>(1.0 + x);
  if (!lw_is_ordinaryf(bits) || bits == lw_onef) {
    return select(lw_logf_special(1.0 + x), x, bits == lw_onef);
  }
  // An x that rounds to either end of k = 0's range has too many bits for any other k.
  let exponent = select(lw_log_exponentf(bits, 0.75), 0u, bits == bitcast<u32>(1.5f));
  // Past k = 24 the 1 in 1 + x is lost, and too small to matter.
  let unit = bitcast<f32>(bitcast<i32>(lw_onef) - min(bitcast<i32>(exponent), 64 << 23u));
  let f = lw_plusf(bitcast<f32>(bitcast<u32>(x) - exponent), lw_plusf(unit, -1.0));
  return lw_totalf(lw_log_sumf(exponent, f, ${horner("f", LOG1P)}));
}
`;
