import type { SharedModule } from "../f64/backend.ts";

/** A continued fraction takes about 9 a^(1/3) terms at the mean of a distribution of shape a. */
const MOST_TERMS = 4096;

/**
 * The tails of the gamma and beta distributions. Of the two at a point, the one that is not near 1
 * is computed, as the density times a continued fraction.
 *
 * The densities are products of Poisson probabilities, each in Loader's saddle-point form, which
 * loses nothing to large parameters. The gamma's upper fraction is Legendre's, and the beta's is
 * DiDonato and Morris's.
 */
export const tails: SharedModule = () => `
// One tail at a point. mills is the tail over the density, and bend is the derivative of the
// density's logarithm. Both are by log x, or by the logarithm of the odds.
struct lw_tail {
  size: lw_scaled_real,
  // What the logarithm of a hopelessly small tail has lost.
  sunk: f32,
  mills: lw_real,
  bend: lw_real,
  is_upper: bool,
  has_converged: bool,
}

// e^exponent sqrt(square), and e^exponent top / sqrt(bottom).
struct lw_saddle { exponent: lw_wide, square: lw_real }
struct lw_density { exponent: lw_wide, top: lw_real, bottom: lw_real }

// The same number, with a value from 1 to 2.
fn lw_normalized(x: lw_scaled_real) -> lw_scaled_real {
  let count = lw_real_exponent(x.value);
  return lw_scaled_real(lw_real_scale(x.value, lw_real_power_of_two(-count, 0u)), x.count + count);
}

// x as one number, for a value near 1. It stops at 2^-700.
fn lw_unscaled(x: lw_scaled_real) -> lw_real {
  return lw_real_scale(x.value, lw_real_power_of_two(max(x.count, -700), 0u));
}

fn lw_scaled_of(x: double) -> lw_scaled_real {
  let split = lw_double_split(x);
  return lw_scaled_real(lw_real_of(lw_opaque(split.value)), split.count);
}

// mean^k e^-mean / gamma(k + 1), where excess is mean - k.
fn lw_poisson_term(k: lw_wide, mean: lw_scaled_wide, excess: lw_wide) -> lw_saddle {
  // Stirling's series needs 3 or more, so a small k goes by gamma(k + 3).
  let head = lw_wide_head(k);
  let is_small = lw_real_rough(head) < 3.0;
  let shift = lw_wide_select(wide(0), wide(3), is_small);
  let z = wide(k + shift);
  let surplus = wide(excess - shift);
  let inverse = real(1 / lw_wide_head(z));
  var ratio = lw_log_reduce_wide(lw_scaled_wide(lw_wide_quotient(mean.value, z, inverse), mean.count));
  if (ratio.count == 0) { ratio.value = lw_wide_quotient(surplus, z, inverse); }
  let rest = lw_wide_nudge(surplus, lw_stirling_excess(inverse));
  let lift = lw_real_select(real(1), real((head + 2 * inverse) * inverse), is_small);
  let square = real(lift * lift * inverse * ${1 / (2 * Math.PI)});
  return lw_saddle(wide(k * lw_log_wide(ratio.count, ratio.value) - rest), square);
}

struct lw_ratio { top: lw_real, bottom: lw_real }

// A continued fraction's last two convergents, and their determinant.
struct lw_convergent { now: lw_ratio, before: lw_ratio, gap: lw_real }

fn lw_fraction_from(first: lw_real) -> lw_convergent {
  return lw_convergent(lw_ratio(first, real(1)), lw_ratio(real(1), real(0)), real(1));
}

fn lw_ratio_scale(x: lw_ratio, unit: lw_real) -> lw_ratio {
  return lw_ratio(lw_real_scale(x.top, unit), lw_real_scale(x.bottom, unit));
}

// Wallis's recurrence, scaled so that the top stays near 1.
fn lw_fraction_step(f: lw_convergent, numerator: lw_real, denominator: lw_real) -> lw_convergent {
  let top = real(denominator * f.now.top + numerator * f.before.top);
  let bottom = real(denominator * f.now.bottom + numerator * f.before.bottom);
  let unit = lw_real_power_of_two(-lw_real_exponent(top), 0u);
  let gap = lw_real_scale(lw_real_scale(real(f.gap * numerator), unit), unit);
  return lw_convergent(lw_ratio_scale(lw_ratio(top, bottom), unit), lw_ratio_scale(f.now, unit), gap);
}

// Whether the last step changed too little for a double, or for a float, to show.
fn lw_has_converged(f: lw_convergent, is_single: bool) -> bool {
  return lw_real_exponent(f.gap) < lw_real_exponent(f.before.bottom) - select(54, 34, is_single);
}

// A mills of 0 stands for a fraction that did not converge.
fn lw_tail_under(density: lw_density, mills: lw_real, bend: lw_real, is_upper: bool) -> lw_tail {
  let exponent = lw_wide_head(density.exponent);
  let sunk = min(lw_real_rough(exponent) + 3000.0, 0.0);
  let power = lw_exp_real(lw_real_select(exponent, real(-3000), sunk < 0.0));
  let size = real(density.top * lw_real_over_root(density.bottom) * mills * power.value);
  let has_converged = lw_real_exponent(mills) > -1000;
  return lw_tail(lw_normalized(lw_scaled_real(size, power.count)), sunk, mills, bend, is_upper, has_converged);
}

// How far past its mean a distribution's lower tail is the one to compute. For a small shape that
// tail is soon near 1, and 1 less it would have few digits.
fn lw_tail_margin(shape: lw_real) -> f32 { return min(lw_real_rough(shape) + 0.25, 1.0); }

// The gamma distribution of shape a at a point with a value from 1 to 2.
fn lw_gamma_tail(a: lw_real, point: lw_scaled_real, is_single: bool) -> lw_tail {
  let count = min(point.count, 400);
  let x = lw_unscaled(lw_scaled_real(point.value, count));
  let excess = lw_wide_sum(x, real(-a));
  let term = lw_poisson_term(lw_wide_of(a), lw_scaled_wide(lw_wide_of(point.value), count), excess);
  let past = lw_wide_head(excess);
  let is_upper = lw_real_rough(past) > lw_tail_margin(a);

  // Below, a + 1 - x + x / (a + 2 - x + 2x / ...). Above, x + 1 - a + (a - 1) / (x + 3 - a + ...).
  let first = real(lw_real_flip(past, u32(!is_upper) << 31u) + 1);
  let stride = lw_real_select(real(1), real(2), is_upper);
  var f = lw_fraction_from(first);
  var has_converged = false;
  for (var k = 1; k <= ${MOST_TERMS} && !has_converged; k++) {
    let n = lw_real_of_integer(k);
    f = lw_fraction_step(f, real(n * lw_real_select(x, real(a - n), is_upper)), real(n * stride + first));
    has_converged = lw_has_converged(f, is_single);
  }
  let top = lw_real_select(real(x * f.now.bottom + f.now.top), f.now.bottom, is_upper);
  let bottom = lw_real_select(real(a * f.now.top), f.now.top, is_upper);
  let mills = lw_real_select(real(0), real(top / bottom), has_converged);
  return lw_tail_under(lw_density(term.exponent, real(a * term.square), term.square), mills, real(-past), is_upper);
}

// A point from 0 to 1, as its distance from the nearer end.
struct lw_share { distance: lw_scaled_real, is_from_one: bool }

// x^a y^b / B(a, b), where lack is a - (a + b) x. With n = a + b, that is a b / n times the Poisson
// terms of a at n x and of b at n y, over that of n at n.
fn lw_beta_density(a: lw_real, b: lw_real, x: lw_scaled_real, y: lw_wide, lack: lw_wide) -> lw_density {
  let n = lw_wide_sum(a, b);
  var exponent = wide(0);
  var of_parts = real(1);
  var of_last = real(1);
  // A loop, so that the long routine is compiled once.
  for (var factor = 0; factor < 3; factor++) {
    let is_first = factor == 0;
    let is_whole = factor == 2;
    let k = lw_wide_select(lw_wide_of(lw_real_select(b, a, is_first)), n, is_whole);
    let share = lw_wide_select(lw_wide_select(y, lw_wide_of(x.value), is_first), wide(1), is_whole);
    let excess = lw_wide_select(lw_wide_flip(lack, u32(is_first) << 31u), wide(0), is_whole);
    let term = lw_poisson_term(k, lw_scaled_wide(wide(n * share), select(0, x.count, is_first)), excess);
    exponent = wide(exponent + lw_wide_flip(term.exponent, u32(is_whole) << 31u));
    of_parts = real(of_parts * of_last);
    of_last = term.square;
  }
  let total = lw_wide_head(n);
  return lw_density(exponent, real(a * b * of_parts), real(total * total * of_last * of_parts));
}

// The lower tail at x over the density, where y is 1 - x and lack is a - (a + b) x. It is 0 if the
// fraction does not converge.
fn lw_beta_fraction(a: lw_real, b: lw_real, x: lw_real, y: lw_real, lack: lw_real, is_single: bool) -> lw_real {
  let start = real(lack + 1);
  var inverse = real(1 / (a + 1));
  var shifted = a;
  var total = real(a + b);
  var f = lw_fraction_from(real(a * start * inverse));
  for (var k = 1; k <= ${MOST_TERMS}; k++) {
    let m = lw_real_of_integer(k);
    let weight = real((b - m) * x * inverse * m);
    let numerator = real(weight * (shifted * inverse) * (total * x));
    shifted = real(a + m);
    total = real(shifted + b);
    inverse = real(1 / (shifted + m + 1));
    f = lw_fraction_step(f, numerator, real(shifted * inverse * (m * (y + 1) + start) + (m + weight)));
    if (lw_has_converged(f, is_single)) { return real(f.now.bottom / f.now.top); }
  }
  return real(0);
}

// The beta distribution of shapes first and second.
fn lw_beta_tail(first: lw_real, second: lw_real, point: lw_share, is_single: bool) -> lw_tail {
  let a = lw_real_select(first, second, point.is_from_one);
  let b = lw_real_select(second, first, point.is_from_one);
  let x = lw_unscaled(point.distance);
  let whole_y = lw_ordered_sum(real(1), real(-x));
  let whole_lack = wide(real(a) - lw_wide_sum(a, b) * real(x));
  let density = lw_beta_density(a, b, point.distance, whole_y, whole_lack);

  let y = lw_wide_head(whole_y);
  let lack = lw_wide_head(whole_lack);
  let is_far = lw_real_rough(lack) + lw_tail_margin(a) * lw_real_rough(y) < lw_tail_margin(b) * lw_real_rough(x);
  let mills = lw_beta_fraction(
    lw_real_select(a, b, is_far), lw_real_select(b, a, is_far),
    lw_real_select(x, y, is_far), lw_real_select(y, x, is_far),
    lw_real_flip(lack, u32(is_far) << 31u), is_single);
  let bend = lw_real_flip(lack, u32(point.is_from_one) << 31u);
  return lw_tail_under(density, mills, bend, is_far != point.is_from_one);
}

fn lw_share_of_odds(odds: lw_scaled_real) -> lw_share {
  let is_from_one = odds.count >= 0;
  let small = lw_unscaled(lw_scaled_real(real(1), -abs(odds.count)));
  let top = lw_real_select(odds.value, real(1), is_from_one);
  let bottom = real(top * small + lw_real_select(real(1), odds.value, is_from_one));
  return lw_share(lw_normalized(lw_scaled_real(real(top / bottom), -abs(odds.count))), is_from_one);
}

// x, or 1 - x, for an x that is at most about 1.
fn lw_share_to_double(x: lw_share) -> double {
  let size = lw_double_scale(lw_real_round(x.distance.value), x.distance.count);
  let rest = lw_real_round(real(1 - lw_unscaled(x.distance)));
  let end = lw_double_select(lw_double_one, lw_double_zero(0u), x.is_from_one);
  return lw_double_select(lw_double_select(size, rest, x.is_from_one), end, x.distance.count >= 0);
}

fn lw_probability(tail: lw_tail, is_upper: bool) -> double {
  let result = lw_share_to_double(lw_share(tail.size, tail.is_upper != is_upper));
  return lw_double_select(lw_double_nan, result, tail.has_converged);
}
`;
