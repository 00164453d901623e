import type { Module } from "../../../template.ts";
import { LN2, LN2_SHORT, LOG, LOG_PRECISE } from "../coefficients.ts";
import { realConstant as real } from "./constants.ts";
import { fixedPolynomial, realPolynomial, resultPoint } from "./polynomial.ts";

/** u^2 stays below 0.118; a reach of 1/4 puts its point at 64, where a product leaves it. */
const SERIES = { coefficients: [1, ...LOG], reach: 0.25 };

/**
 * The logarithm's kernels in integer code: k ln 2 + log(1 + f), with 1 + f from sqrt(1/2) to
 * sqrt(2). log(1 + f) is an odd series in u = 2f / (2 + f).
 */
export const log: Module = () => `
${fixedPolynomial("lw_log_series", SERIES)}
${realPolynomial("lw_log_precise_series", LOG_PRECISE, 0.118)}

// u / f, with its point at 62. That of f is at 64.
fn lw_log_shrinkage(f: vec2u) -> vec2u {
  return lw_fixed_inverse(lw_shr64(f ^ vec2u(0u, lw_sign_bit), 2u) + vec2u(0u, 0x60000000u));
}

const lw_log_ratio_point = ${resultPoint(SERIES) - 2};

// log(1 + f) / f, for an f with its point at 64. It is near 1, so its product with f keeps its
// precision however small f is.
fn lw_log_ratio(f: vec2u) -> vec2u {
  let shrinkage = lw_log_shrinkage(f);
  let u = lw_shl64(lw_fixed_mul(f, shrinkage), 2u);
  return lw_fixed_mul(shrinkage, lw_log_series(lw_fixed_mul(u, u)));
}

// log(1 + f).
fn lw_log_real(f: lw_real) -> lw_real {
  return lw_real_mul(f, lw_real_of_fixed(lw_log_ratio(lw_real_to_fixed(f, 64)), lw_log_ratio_point));
}

fn lw_log_wide(count: i32, f: lw_wide) -> lw_wide {
  return lw_real_fma(lw_real_of_integer(count), ${real(LN2)}, lw_log_real(f));
}

fn lw_log_precise(count: i32, f: lw_real) -> lw_precise_log {
  let shrinkage = lw_real_of_fixed(lw_log_shrinkage(lw_real_to_fixed(f, 64)), 62);
  // Eight bits of u: their product with f, and their sum with k ln 2, are exact.
  var head = lw_real_mul(f, shrinkage);
  head.significand &= vec2u(0u, 0xff000000u);
  if ((count != 0) & (head.exponent < -30)) { head = ${real(0)}; }
  let difference = lw_real_add(f, lw_real_scale(head, ${real(-1)}));
  let rest = lw_real_mul(lw_real_fma(lw_real_scale(head, ${real(-0.5)}), f, difference), shrinkage);

  let u = lw_real_add(head, rest);
  let z = lw_real_mul(u, u);
  let tail = lw_real_fma(lw_real_mul(u, z), lw_log_precise_series(z), rest);
  let k = lw_real_of_integer(count);
  return lw_precise_log(lw_real_fma(k, ${real(LN2_SHORT[0])}, head), lw_real_fma(k, ${
  real(LN2_SHORT[1])
}, tail));
}
`;
