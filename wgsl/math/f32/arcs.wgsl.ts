import { f32, pair } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { ASIN, ATAN, PI, QUARTER_PI } from "./elementary_coefficients.ts";

/**
 * asinf(x), acosf(x), atanf(x) and atan2f(y, x).
 *
 * Method:  a multiple of pi / 4, as a pair, and an odd polynomial in a pair of at most 1/2. Above
 *          1/2, acos x = 2 asin sqrt((1 - x) / 2), and atan t = pi / 4 + atan((t - 1) / (t + 1)).
 * Domain:  every f32, with C99's special cases. Extreme arguments of atan2f take a branch.
 * Error:   0.61 ulp (asinf), 0.59 (acosf), 0.71 (atanf) and 0.75 (atan2f), over all inputs (2^20
 *          for atan2f) on an H200.
 */
export const arcs: Module = () => `
// asin(a) for a <= 1/2, and acos(a) / 2 above.
fn lw_short_arcf(a: f32) -> vec2f {
  let is_large = a > 0.5;
  let gap = lw_keepf(fma(a, -0.5, 0.5));
  let z = select(a * a, gap, is_large);
  let s = select(vec2f(a, 0.0), lw_pair_sqrtf(vec2f(gap, 0.0)), is_large);
  let excess = z * ${horner("z", ASIN)};
  return vec2f(s.x, fma(s.x, excess, fma(s.y, excess, s.y)));
}

// half_turns pi + factor arc. Both multiples are 0 or powers of two.
fn lw_turned_arcf(half_turns: f32, factor: f32, arc: vec2f) -> f32 {
  let base = half_turns * ${pair(PI)};
  let head = lw_keepf(fma(factor, arc.x, base.x));
  let lost = lw_keepf(fma(factor, arc.x, lw_plusf(-head, base.x)));
  return lw_totalf(vec2f(head, fma(factor, arc.y, lw_plusf(lost, base.y))));
}

fn asinf(x: f32) -> f32 {
  let a = abs(lw_keepf(x));
  let size = lw_turned_arcf(select(0.0, 0.5, a > 0.5), select(1.0, -2.0, a > 0.5), lw_short_arcf(a));
  let outside = select(lw_float_from_bits(lw_nanf), x, lw_float_magnitude(x) < lw_onef);
  return select(outside, lw_signed_likef(size, x), lw_size_is_betweenf(x, 0x1p-32f, 1.0));
}

fn acosf(x: f32) -> f32 {
  let a = abs(lw_keepf(x));
  let half_turns = select(0.5, select(0.0, 1.0, x < 0.0), a > 0.5);
  let result = lw_turned_arcf(half_turns, lw_signed_likef(select(-1.0, 2.0, a > 0.5), x), lw_short_arcf(a));
  return select(lw_float_from_bits(lw_nanf), result, lw_float_magnitude(x) <= lw_onef);
}

// The angle of (x, y) or of (-x, y), for sizes whose ratio's low part is not flushed.
fn lw_angle_of_pointf(y: f32, x: f32, is_left: bool) -> f32 {
  let small = min(x, y);
  let large = max(x, y);
  let is_near = select(0.0, 1.0, 2.0 * small > large);
  let is_steep = y > x;
  let top = lw_keepf(fma(-is_near, large, small));
  let t = lw_pair_divf(vec2f(select(top, -top, is_steep != is_left), 0.0), lw_pair_fmaf(is_near, small, large));
  let z = t.x * fma(t.y, 2.0, t.x);
  let excess = z * ${horner("z", ATAN)};

  let in_quadrant = select(is_near, 2.0 - is_near, is_steep);
  let eighths = select(in_quadrant, 4.0 - in_quadrant, is_left);
  let head = lw_keepf(fma(eighths, ${f32(QUARTER_PI[0])}, t.x));
  let lost = lw_plusf(lw_keepf(fma(eighths, ${f32(QUARTER_PI[0])}, -head)), t.x);
  let rest = fma(eighths, ${f32(QUARTER_PI[1])}, fma(t.y, excess, lw_plusf(lost, t.y)));
  return lw_totalf(vec2f(head, fma(t.x, excess, rest)));
}

fn atanf(x: f32) -> f32 {
  let size = lw_angle_of_pointf(min(abs(lw_keepf(x)), 0x1p40f), 1.0, false);
  let is_inside = lw_size_is_betweenf(x, 0x1p-32f, lw_float_from_bits(lw_infinityf));
  return select(x, lw_signed_likef(size, x), is_inside);
}

// Zero and infinity get exponents far beyond all others.
fn lw_stretchf(x: f32, of_zero: i32) -> lw_scaledf {
  let split = lw_splitf(x);
  let limit = lw_scaledf(1.0, select(of_zero, 1000, isinff(x)));
  if (lw_float_is_special(lw_fence(x))) { return limit; }
  return split;
}

fn lw_atan2_edgef(y: f32, x: f32) -> f32 {
  let rise = lw_stretchf(y, -2000);
  let run = lw_stretchf(x, -1000);
  let gap = rise.count - run.count;
  let kept = clamp(gap, -40, 40);
  let angle = lw_angle_of_pointf(lw_scalef(rise.value, kept), run.value, signbitf(x));
  let size = lw_scalef(angle, select(min(gap - kept, 0), 0, signbitf(x)));
  return select(size, lw_float_from_bits(lw_nanf), isnanf(x) | isnanf(y));
}

fn atan2f(y: f32, x: f32) -> f32 {
  var size = lw_angle_of_pointf(abs(lw_keepf(y)), abs(lw_keepf(x)), signbitf(x));
  if (!(lw_size_is_betweenf(x, 0x1p-36f, 0x1p36f) & lw_size_is_betweenf(y, 0x1p-36f, 0x1p36f))) {
    size = lw_atan2_edgef(y, x);
  }
  return lw_signed_likef(size, y);
}
`;
