import { oddNearZero, type SharedModule, sizeReaches } from "./backend.ts";
import { PI } from "./coefficients.ts";
import { ASIN, ATAN } from "./elementary_coefficients.ts";

const IS_EXTREME = "!(lw_double_is_moderate(dabs(x)) & lw_double_is_moderate(dabs(y)))";

/**
 * dasin(x), dacos(x), datan(x) and datan2(y, x).
 *
 * Method:  a multiple of pi / 4, and an odd polynomial in a wide number of at most 1/2. Above 1/2,
 *          acos x = 2 asin sqrt((1 - x) / 2), and atan t = pi / 4 + atan((t - 1) / (t + 1)).
 * Domain:  every double, with C99's special cases.
 * Error:   0.56 ulp (dasin), 0.56 (dacos), 0.66 (datan) and 0.67 (datan2), over 2^20 inputs on an
 *          H200.
 */
export const arcs: SharedModule = ({ wide, polynomial, usually, shortcut }) => {
  const [pi, halfPi, quarterPi] = [1, 2, 4].map((n) => wide(PI.map((part) => part / n)));
  return `
${polynomial("lw_asin_series", ASIN, 0.2501)}
${polynomial("lw_atan_series", ATAN, 0.2501)}

// asin |x| below 1/2, and acos |x| from there up.
fn lw_short_arc(x: double) -> lw_wide {
  let a = lw_real_of(dabs(x));
  var z = real(a * a);
  var s = lw_wide_of(a);
  if ${sizeReaches("x", 0.5)} {
    z = lw_real_fma(a, real(-0.5), real(0.5));
    let root = lw_wide_scale(lw_wide_sqrt(lw_wide_of(z)), real(2));
    s = lw_wide_select(root, wide(0), ${sizeReaches("x", 1)});
  }
  return lw_wide_fma(real(z * lw_asin_series(z)), s, s);
}

fn lw_within_one(x: double, result: double) -> double {
  return lw_double_select(result, lw_double_nan, lw_double_size(x) > 2u * lw_double_one.bits.y);
}

fn dasin(x: double) -> double {
  ${shortcut(oddNearZero("lw_asin_series", 0.5))}
  var arc = lw_short_arc(x);
  if ${sizeReaches("x", 0.5)} { arc = lw_wide_add(${halfPi}, wide(-arc)); }
  let result = lw_within_one(x, dcopysign(lw_wide_round(arc), x));
  return lw_double_select(x, result, ${sizeReaches("x", 2 ** -27)});
}

fn dacos(x: double) -> double {
  let is_large = ${sizeReaches("x", 0.5)};
  let base = lw_wide_select(${halfPi}, lw_wide_select(wide(0), ${pi}, dsignbit(x)), is_large);
  let arc = lw_wide_flip(lw_short_arc(x), lw_double_sign(x) ^ select(lw_sign_bit, 0u, is_large));
  return lw_within_one(x, lw_wide_round(lw_wide_add(base, arc)));
}

// The angle of (x, y) or of (-x, y), for sizes of which the larger is in f32's range.
fn lw_angle_of_point(y: double, x: double, is_left: bool) -> double {
  let is_steep = y.bits.y > x.bits.y;
  let small = lw_real_of(lw_double_select(y, x, is_steep));
  let large = lw_real_of(lw_double_select(x, y, is_steep));
  let is_near = min(x.bits.y, y.bits.y) + (1u << 20u) > max(x.bits.y, y.bits.y);
  let top = real(small - lw_real_select(real(0), large, is_near));
  let bottom = lw_ordered_sum(large, lw_real_select(real(0), small, is_near));
  let t = lw_wide_div(lw_wide_of(lw_real_flip(top, u32(is_steep != is_left) << 31u)), bottom);
  let z = lw_wide_mul_real(t, t);

  let in_quadrant = select(i32(is_near), 2 - i32(is_near), is_steep);
  let eighths = lw_wide_of(lw_real_of_integer(select(in_quadrant, 4 - in_quadrant, is_left)));
  let arc = lw_wide_fma(real(z * lw_atan_series(z)), t, t);
  return lw_wide_round(lw_wide_add(lw_wide_mul(eighths, ${quarterPi}), arc));
}

fn datan(x: double) -> double {
  ${shortcut(oddNearZero("lw_atan_series", 0.5))}
  let size = double(vec2u(x.bits.x, min(dabs(x).bits.y, (1023u + 70u) << 20u)));
  let result = dcopysign(lw_angle_of_point(size, lw_double_one, false), x);
  return lw_double_select(x, result, ${sizeReaches("x", 2 ** -27)} & !disnan(x));
}

// Zero and infinity get exponents far beyond all others.
fn lw_stretch(x: double, of_zero: i32) -> lw_scaled_double {
  let split = lw_double_split(x);
  let limit = select(of_zero, 4000, disinf(x));
  return lw_scaled_double(split.value, select(split.count, limit, lw_double_is_special(x)));
}

fn lw_any_datan2(y: double, x: double) -> double {
  let rise = lw_stretch(y, -8000);
  let run = lw_stretch(x, -4000);
  let gap = rise.count - run.count;
  let kept = clamp(gap, -70, 70);
  let angle = lw_angle_of_point(lw_double_shift(rise.value, kept), run.value, dsignbit(x));
  let size = lw_double_scale(angle, select(min(gap - kept, 0), 0, dsignbit(x)));
  return lw_double_select(size, lw_double_nan, disnan(x) | disnan(y));
}

fn lw_datan2_size(y: double, x: double) -> double {
  ${usually("lw_angle_of_point(dabs(y), dabs(x), dsignbit(x))", IS_EXTREME, "lw_any_datan2(y, x)")}
}

fn datan2(y: double, x: double) -> double { return dcopysign(lw_datan2_size(y, x), y); }
`;
};
