import { f64 } from "../../../constants.ts";
import type { Module } from "../../../template.ts";
import { horner64 } from "../../horner.ts";
import { LN2_SHORT, LOG, LOG_PRECISE } from "../coefficients.ts";

const [THIRD, FIFTH, ...HIGHER] = LOG_PRECISE;

/**
 * The logarithm's kernels in f64: k ln 2 + log(1 + f), with 1 + f from sqrt(1/2) to sqrt(2).
 * log(1 + f) is an odd series in u = 2f / (2 + f).
 */
export const log: Module = () => `
fn lw_log_variable(f: lw_wide) -> lw_wide {
  let inverse = lw_real_inverse(fma(f.high, 0.5lf, 1.0lf));
  let u = lw_times64(f.high, inverse);
  let residual = fma(-0.5lf * u, f.high, lw_plus64(-u, f.high));
  return lw_wide(u, fma(f.low, fma(-0.5lf, u, 1.0lf), residual) * inverse);
}

fn lw_add_ln2s(count: i32, x: lw_wide) -> lw_wide {
  let k = f64(count);
  let high = fma(k, ${f64(LN2_SHORT[0])}, x.high);
  let lost = lw_plus64(fma(k, ${f64(LN2_SHORT[0])}, -high), x.high);
  return lw_wide(high, fma(k, ${f64(LN2_SHORT[1])}, x.low) + lost);
}

// log(1 + f), to within about 2 ulp.
fn lw_log_real(f: f64) -> f64 {
  let u = lw_log_variable(lw_wide_of(f)).high;
  let z = u * u;
  return fma(u * z, ${horner64("z", LOG)}, u);
}

fn lw_log_wide(count: i32, f: lw_wide) -> lw_wide {
  let u = lw_log_variable(f);
  let z = u.high * u.high;
  return lw_add_ln2s(count, lw_wide(u.high, fma(u.high * z, ${horner64("z", LOG)}, u.low)));
}

fn lw_log_precise(count: i32, f: f64) -> lw_precise_log {
  let u = lw_log_variable(lw_wide_of(f));
  let z = lw_wide_mul(u, u);
  let fifth = lw_wide_fma(${horner64("z.high", HIGHER)}, z, lw_wide(${FIFTH.map(f64)}));
  let third = lw_wide_fma(fifth.high, z, lw_wide(${f64(THIRD[0])}, fma(fifth.low, z.high, ${
  f64(THIRD[1])
})));
  let sum = lw_wide_tidy(lw_add_ln2s(count, lw_wide_add(u, lw_wide_mul(lw_wide_mul(u, z), third))));
  return lw_precise_log(sum.high, sum.low);
}
`;
