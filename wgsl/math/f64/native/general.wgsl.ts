import { type Module, wgsl } from "../../../template.ts";

/** The operations that formulas and the longer routines need, on numbers of any sign and size. */
export const general: Module = (target) =>
  wgsl`
#if ${target.nearestQuotientF64 && target.nearestRootF64}
fn lw_real_div(a: f64, b: f64) -> f64 { return a / b; }
fn lw_real_over_root(x: f64) -> f64 { return 1.0lf / sqrt(x); }
#else
fn lw_real_div(a: f64, b: f64) -> f64 { return lw_native(ddiv(lw_double(a), lw_double(b))); }
fn lw_real_over_root(x: f64) -> f64 { return lw_native(drsqrt(lw_double(x))); }
#endif

fn lw_real_less(a: f64, b: f64) -> bool { return a < b; }
fn lw_real_sign(x: f64) -> u32 { return lw_double_sign(lw_double(x)); }
fn lw_real_flip(x: f64, sign: u32) -> f64 { return lw_native(lw_double_flip(lw_double(x), sign)); }
fn lw_real_select(a: f64, b: f64, takes_b: bool) -> f64 { return select(a, b, takes_b); }

// Sizes past 2^100 are cut to that, and the least ones may become 0.
fn lw_real_rough(x: f64) -> f32 { return f32(clamp(x, -0x1p100lf, 0x1p100lf)); }

// x is value + count, for |x| < 2^20.
fn lw_real_nearest(x: f64) -> lw_scaled_real {
  let shifted = lw_plus64(x, lw_integer_shift);
  let whole = lw_plus64(shifted, -lw_integer_shift);
  return lw_scaled_real(lw_plus64(-whole, x), i32(lw_double(shifted).bits.x));
}

fn lw_wide_flip(x: lw_wide, sign: u32) -> lw_wide {
  return lw_wide(lw_real_flip(x.high, sign), lw_real_flip(x.low, sign));
}

fn lw_wide_select(a: lw_wide, b: lw_wide, takes_b: bool) -> lw_wide {
  return lw_wide(select(a.high, b.high, takes_b), select(a.low, b.low, takes_b));
}

// x + small, where small is at most a tenth of x.
fn lw_wide_nudge(x: lw_wide, small: f64) -> lw_wide { return lw_wide(x.high, x.low + small); }

// In either order, and tidy.
fn lw_wide_plus(a: lw_wide, b: lw_wide) -> lw_wide {
  let sum = lw_wide_sum(a.high, b.high);
  return lw_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

// sqrt(1 + x) - 1, for a tidy x from 2^-54 to 2^100.
fn lw_wide_root_excess(x: lw_wide) -> lw_wide {
  let sum = lw_wide_sum(1.0lf, x.high);
  return lw_wide_add(lw_wide_of(-1.0lf), lw_wide_sqrt(lw_wide(sum.high, sum.low + x.low)));
}
`;
