import type { Module } from "../../../template.ts";

/**
 * `lw_real` as f64, and `lw_wide` as an unevaluated sum of two (Dekker's double-length numbers).
 * The low part may be a few percent of the high one, until `lw_wide_tidy`.
 *
 * A step whose rounding error is recovered is an fma with a one or a zero that the compiler cannot
 * see. That keeps it from being rewritten, and unlike a fence costs no instruction.
 */
export const numbers: Module = () => `
alias lw_real = f64;
struct lw_wide { high: f64, low: f64 }

// Adding this rounds to an integer, and leaves that integer in the low bits.
const lw_integer_shift = 0x1.8p52lf;

// x must not be a constant, which would leave a plain sum.
fn lw_plus64(x: f64, other: f64) -> f64 { return fma(x, lw_fence64(1.0lf), other); }
fn lw_times64(a: f64, b: f64) -> f64 { return fma(a, b, lw_fence64(0.0lf)); }

fn lw_real_of(x: double) -> f64 { return lw_native(x); }
fn lw_real_power_of_two(count: i32, sign: u32) -> f64 { return lw_native(lw_power_of_two(count, sign)); }
fn lw_real_of_integer(x: i32) -> f64 { return f64(x); }
fn lw_real_round(x: f64) -> double { return lw_double(x); }
fn lw_real_exponent(x: f64) -> i32 { return i32(lw_double_field(lw_double(x))) - 1023; }
fn lw_real_add(a: f64, b: f64) -> f64 { return lw_plus64(a, b); }
fn lw_real_mul(a: f64, b: f64) -> f64 { return a * b; }
fn lw_real_fma(a: f64, b: f64, c: f64) -> f64 { return fma(a, b, c); }

// x (top - x), where top is a power of two.
fn lw_real_parabola(x: f64, top: f64) -> f64 { return fma(-x, x, x * top); }

// factor is a power of two, of either sign.
fn lw_real_scale(x: f64, factor: f64) -> f64 { return x * factor; }

// These two take positive numbers in f32's range.
fn lw_real_to_float(x: f64) -> f32 { return lw_rough_float(lw_double(x)); }
fn lw_real_of_float(x: f32) -> f64 { return lw_native(lw_quick_double(x)); }

// For x > 0 in f32's range. One cubic step triples the estimate's 20 bits.
fn lw_real_inverse(x: f64) -> f64 {
  let estimate = lw_real_of_float(1.0 / lw_real_to_float(x));
  let error = fma(-x, estimate, 1.0lf);
  return fma(estimate, fma(error, error, error), estimate);
}

// For x > 0 in f32's range. The estimate's square is exact.
fn lw_real_rsqrt(x: f64) -> f64 {
  let estimate = lw_real_of_float(inverseSqrt(lw_real_to_float(x)));
  let error = fma(-x, estimate * estimate, 1.0lf);
  return fma(estimate * error, fma(error, 0.375lf, 0.5lf), estimate);
}

fn lw_wide_of(x: f64) -> lw_wide { return lw_wide(x, 0.0lf); }
fn lw_wide_head(x: lw_wide) -> f64 { return x.high; }
fn lw_wide_real(x: lw_wide) -> f64 { return lw_plus64(x.high, x.low); }
fn lw_wide_scale(x: lw_wide, factor: f64) -> lw_wide { return lw_wide(x.high * factor, x.low * factor); }

// Exact if |a| >= |b|, or if a is a multiple of b's last place.
fn lw_ordered_sum(a: f64, b: f64) -> lw_wide {
  let high = lw_plus64(b, a);
  return lw_wide(high, lw_plus64(-lw_plus64(high, -a), b));
}

fn lw_wide_tidy(x: lw_wide) -> lw_wide { return lw_ordered_sum(x.high, x.low); }

// Exact in either order.
fn lw_wide_sum(a: f64, b: f64) -> lw_wide {
  let high = lw_plus64(b, a);
  let b_kept = lw_plus64(high, -a);
  return lw_wide(high, lw_plus64(-lw_plus64(high, -b_kept), a) + lw_plus64(-b_kept, b));
}

// The high parts must be in the order that lw_ordered_sum needs.
fn lw_wide_add(a: lw_wide, b: lw_wide) -> lw_wide {
  let sum = lw_ordered_sum(a.high, b.high);
  return lw_wide(sum.high, sum.low + (a.low + b.low));
}

// One of the factors must be tidy.
fn lw_wide_mul(a: lw_wide, b: lw_wide) -> lw_wide {
  let high = lw_times64(a.high, b.high);
  return lw_wide(high, fma(a.low, b.high, fma(a.high, b.low, fma(a.high, b.high, -high))));
}

// The product, rounded once.
fn lw_wide_mul_real(a: lw_wide, b: lw_wide) -> f64 {
  return fma(a.high, b.high, fma(a.low, b.high, a.high * b.low));
}

// a b + c, for a result between c / 2 and 2 c.
fn lw_wide_fma(a: f64, b: lw_wide, c: lw_wide) -> lw_wide {
  let high = fma(a, b.high, c.high);
  return lw_wide(high, fma(a, b.low, fma(a, b.high, lw_plus64(-high, c.high))) + c.low);
}

// a / b, for a tidy b whose high part has this inverse.
fn lw_wide_quotient(a: lw_wide, b: lw_wide, inverse: f64) -> lw_wide {
  let high = lw_times64(a.high, inverse);
  return lw_wide(high, fma(-high, b.low, lw_plus64(fma(-high, b.high, a.high), a.low)) * inverse);
}

// For a tidy b > 0 in f32's range.
fn lw_wide_div(a: lw_wide, b: lw_wide) -> lw_wide { return lw_wide_quotient(a, b, lw_real_inverse(b.high)); }

// For a tidy x > 0 in f32's range.
fn lw_wide_sqrt(x: lw_wide) -> lw_wide {
  let inverse = lw_real_rsqrt(x.high);
  let high = lw_times64(x.high, inverse);
  return lw_wide_tidy(lw_wide(high, lw_plus64(fma(-high, high, x.high), x.low) * 0.5lf * inverse));
}
`;
