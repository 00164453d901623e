import type { SharedModule } from "./backend.ts";
import { EXP2, LN10, LOG10_E, LOG2_E } from "./elementary_coefficients.ts";

const USUAL_LOG = "lw_normal_log_times(lw_scaled_double(x, 0), factor)";

/**
 * dexp2, dexp10, dlog2 and dlog10.
 *
 * Method:  dexp2 is a polynomial in the distance from x to the nearest integer. The others multiply
 *          by a wide constant, before the exponential or after the logarithm.
 * Domain:  every double. Subnormal, overflowing and special cases take a branch.
 * Error:   0.84 ulp (dexp2), 0.77 (dexp10), 0.56 (dlog2) and 0.54 (dlog10), over 2^20 inputs on an
 *          H200.
 */
export const bases: SharedModule = ({ wide, polynomial, usually }) => `
${polynomial("lw_exp2_series", EXP2, 0.501)}

fn dexp2(x: double) -> double {
  let split = lw_real_nearest(lw_real_of(x));
  return lw_exp_result(x, lw_scaled_double(lw_real_round(lw_exp2_series(split.value)), split.count), 1020.0);
}

fn dexp10(x: double) -> double {
  let power = lw_exp_of_product(lw_real_of(lw_opaque(x)), real(${LN10[0]}), real(${LN10[1]}));
  return lw_exp_result(x, lw_scaled_double(lw_wide_round(power.value), power.count), 307.0);
}

fn lw_normal_log_times(x: lw_scaled_double, factor: lw_wide) -> double {
  let reduced = lw_log_reduce(x);
  return lw_real_round(lw_wide_mul_real(lw_log_wide(reduced.count, lw_wide_of(reduced.value)), factor));
}

fn lw_any_log_times(x: double, factor: lw_wide) -> double {
  if (lw_double_is_special(x) | dsignbit(x)) { return lw_special_dlog(x); }
  return lw_normal_log_times(lw_double_split(x), factor);
}

fn lw_log_times(x: double, factor: lw_wide) -> double {
  ${usually(USUAL_LOG, "!lw_is_positive_normal(x)", "lw_any_log_times(x, factor)")}
}

fn dlog2(x: double) -> double { return lw_log_times(x, ${wide(LOG2_E)}); }
fn dlog10(x: double) -> double { return lw_log_times(x, ${wide(LOG10_E)}); }
`;
