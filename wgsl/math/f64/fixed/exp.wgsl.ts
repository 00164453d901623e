import { f32, u32, words } from "../../../constants.ts";
import type { Module } from "../../../template.ts";
import { EXP, EXPM1, LN2 } from "../coefficients.ts";
import { scaled } from "./constants.ts";
import { fixedPolynomial, realPolynomial, resultPoint } from "./polynomial.ts";

const REACH = 0.35;
const SERIES = { coefficients: EXP, reach: REACH };

/**
 * The exponential's kernels in integer code, for arguments below 4096 in size: x = k ln 2 + r.
 * An argument is held in 128 bits with its point at 64. Since |r| < 1/2, r is found modulo 1.
 */
export const exp: Module = () => `
${fixedPolynomial("lw_exp_series", SERIES)}
${realPolynomial("lw_expm1_ratio", EXPM1, REACH)}

// r has its point at 64.
struct lw_exp_reduction { r: vec2u, count: i32 }

// size times 2^(exponent - 127), as an argument.
fn lw_exp_argument(size: vec4u, exponent: i32, sign: u32) -> vec4u {
  return lw_negate128_if(lw_shr128_sticky(size, u32(63 - exponent)), sign != 0u);
}

fn lw_exact_product(a: lw_real, b: lw_real) -> vec4u {
  let size = lw_mul128(a.significand, b.significand);
  return lw_exp_argument(size, a.exponent + b.exponent + 1, a.sign ^ b.sign);
}

fn lw_exp_reduce(x: vec4u) -> lw_exp_reduction {
  let estimate = f32(i32((x.z << 16u) | (x.y >> 16u)));
  let k = i32(round(estimate * ${f32(Math.LOG2E / 2 ** 16)}));
  let leading = lw_mul64(lw_widen(k), ${words(scaled(LN2, 80) >> 16n)});
  let trailing = lw_widen((k * i32(${u32(scaled(LN2, 80) & 0xffffn)})) >> 16u);
  return lw_exp_reduction(lw_sub64(x.xy, lw_add64(leading, trailing)), k);
}

fn lw_exp_reduce_real(x: lw_real) -> lw_exp_reduction {
  return lw_exp_reduce(lw_exp_argument(vec4u(0u, 0u, x.significand), x.exponent, x.sign));
}

// e^r is above 1/2 and below 2.
fn lw_exp_near_one(r: vec2u) -> lw_real {
  let doubled = lw_shl64(lw_exp_series(r), ${63 - resultPoint(SERIES)}u);
  let is_below_one = doubled.y < lw_sign_bit;
  return lw_real(select(doubled, lw_shl64(doubled, 1u), is_below_one), -i32(is_below_one), 0u);
}

fn lw_exp_real(x: lw_real) -> lw_scaled_real {
  let reduced = lw_exp_reduce_real(x);
  return lw_scaled_real(lw_exp_near_one(reduced.r), reduced.count);
}

// e^(a (b + small)), with the product formed exactly.
fn lw_exp_of_product(a: lw_real, b: lw_real, small: lw_real) -> lw_scaled_wide {
  let reduced = lw_exp_reduce(lw_add128(lw_exact_product(a, b), lw_exact_product(a, small)));
  return lw_scaled_wide(lw_exp_near_one(reduced.r), reduced.count);
}

// e^(a b + more).
fn lw_exp_of_sum(a: lw_real, b: lw_precise_log, more: lw_wide) -> lw_scaled_wide {
  let product = lw_add128(lw_exact_product(a, b.head), lw_exact_product(a, b.tail));
  let addend = lw_exp_argument(vec4u(0u, 0u, more.significand), more.exponent, more.sign);
  let reduced = lw_exp_reduce(lw_add128(product, addend));
  return lw_scaled_wide(lw_exp_near_one(reduced.r), reduced.count);
}

// x is value + count ln 2.
fn lw_exp_rest(x: lw_real) -> lw_scaled_wide {
  let reduced = lw_exp_reduce_real(x);
  var r = x;
  if (reduced.count != 0) { r = lw_real_of_fixed(reduced.r, 64); }
  return lw_scaled_wide(r, reduced.count);
}

// e^x is (1 + value) 2^count.
fn lw_exp_excess(x: lw_real) -> lw_scaled_wide {
  let r = lw_exp_rest(x);
  return lw_scaled_wide(lw_real_mul(r.value, lw_expm1_ratio(r.value)), r.count);
}
`;
