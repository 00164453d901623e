import { f64 } from "../../../constants.ts";
import type { Module } from "../../../template.ts";
import { horner64 } from "../../horner.ts";
import { EXP, EXPM1, LN2 } from "../coefficients.ts";

/** The exponential's kernels in f64, for arguments below 4096 in size: x = k ln 2 + r. */
export const exp: Module = () => `
// r is head + tail. The head is exact.
struct lw_exp_reduction { head: f64, tail: f64, count: i32 }

fn lw_exp_reduce(x: f64) -> lw_exp_reduction {
  let shifted = fma(x, ${f64(Math.LOG2E)}, lw_integer_shift);
  let k = lw_plus64(shifted, -lw_integer_shift);
  let head = fma(k, ${f64(-LN2[0])}, x);
  return lw_exp_reduction(head, k * ${f64(-LN2[1])}, i32(lw_double(shifted).bits.x));
}

fn lw_exp_real(x: f64) -> lw_scaled_real {
  let reduced = lw_exp_reduce(x);
  let r = reduced.head + reduced.tail;
  return lw_scaled_real(${horner64("r", EXP)}, reduced.count);
}

// For a tidy x.
fn lw_exp_of_wide(x: lw_wide) -> lw_scaled_wide {
  let reduced = lw_exp_reduce(x.high);
  let r = reduced.head;
  let linear = lw_ordered_sum(1.0lf, r);
  let curve = r * r * ${horner64("r", EXP.slice(2))};
  let rest = fma(x.low + reduced.tail, linear.high + curve, linear.low);
  return lw_scaled_wide(lw_wide(linear.high, rest + curve), reduced.count);
}

// e^(a (b + small)), with the product formed exactly.
fn lw_exp_of_product(a: f64, b: f64, small: f64) -> lw_scaled_wide {
  return lw_exp_of_wide(lw_wide_mul(lw_wide_of(a), lw_wide(b, small)));
}

// e^(a b + more).
fn lw_exp_of_sum(a: f64, b: lw_precise_log, more: lw_wide) -> lw_scaled_wide {
  return lw_exp_of_wide(lw_wide_plus(lw_wide_mul(lw_wide_of(a), lw_wide(b.head, b.tail)), more));
}

// x is value + count ln 2.
fn lw_exp_rest(x: f64) -> lw_scaled_wide {
  let reduced = lw_exp_reduce(x);
  return lw_scaled_wide(lw_wide(reduced.head, reduced.tail), reduced.count);
}

// e^x is (1 + value) 2^count.
fn lw_exp_excess(x: f64) -> lw_scaled_wide {
  let reduced = lw_exp_reduce(x);
  let r = reduced.head;
  let quadratic = lw_wide_fma(0.5lf * r, lw_wide_of(r), lw_wide_of(r));
  let cubic = r * r * r * ${horner64("r", EXPM1.slice(2))};
  let rest = fma(reduced.tail, 1.0lf + quadratic.high + cubic, quadratic.low);
  return lw_scaled_wide(lw_wide(quadratic.high, rest + cubic), reduced.count);
}
`;
