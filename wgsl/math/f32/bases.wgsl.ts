import { pair } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { EXP2, LN10, LOG10_E, LOG2_E } from "./elementary_coefficients.ts";

/**
 * exp2f, exp10f, log2f and log10f.
 *
 * Method:  exp2f is a polynomial in the distance from x to the nearest integer. The others multiply
 *          a pair by a constant, before the exponential or after the logarithm.
 * Domain:  every f32. Subnormal, overflowing and special cases take a branch.
 * Error:   0.88 ulp (exp2f), 0.78 (exp10f), 0.65 (log2f) and 0.62 (log10f), over all inputs on an
 *          H200.
 */
export const bases: Module = () => `
fn exp2f(argument: f32) -> f32 {
  let x = lw_keepf(argument);
  let k = lw_nearest_wholef(x, lw_fence(1.0));
  let r = lw_plusf(-k.value, x);
  let power = lw_fused(${horner("r", EXP2.slice(1))}, r, 1.0);
  var result = lw_quick_scalef(power, k);
  if (!lw_size_is_betweenf(x, 0.0, 125.0)) { result = lw_exp_edgef(0.5 * x, power, k); }
  return result;
}

fn exp10f(x: f32) -> f32 {
  let exponent = lw_pair_mulf(vec2f(lw_fence(x), 0.0), ${pair(LN10)});
  let k = lw_ln2_countf(exponent.x);
  return lw_exp_resultf(exponent.x, lw_totalf(lw_expm1_plusf(exponent, k.value, 1.0)), k);
}

fn lw_log_timesf(x: f32, factor: vec2f) -> f32 {
  let bits = bitcast<u32>(x);
  var result = lw_pair_timesf(lw_log_termsf(bits), factor);
  if (!lw_is_ordinaryf(bits)) {
    let of_subnormal = lw_pair_timesf(lw_log_termsf(lw_normalizef(bits)), factor);
    result = select(lw_logf_special(x), of_subnormal, lw_is_subnormalf(bits));
  }
  return result;
}

fn log2f(x: f32) -> f32 { return lw_log_timesf(x, ${pair(LOG2_E)}); }
fn log10f(x: f32) -> f32 { return lw_log_timesf(x, ${pair(LOG10_E)}); }
`;
