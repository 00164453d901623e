import { double, highWord } from "../../constants.ts";
import { type SharedModule, sizeReaches } from "./backend.ts";
import { PI } from "./coefficients.ts";
import { GAMMA_NEAR, LGAMMA_MIDDLE, LOG_PI, STIRLING_OFFSET } from "./special_coefficients.ts";

const [MIDDLE, ...MIDDLE_SLOPE] = LGAMMA_MIDDLE;

/** WGSL for "x is from 2^-60 up to `limit`". */
const isSmall = (limit: number): string =>
  `x.bits.y - ${highWord(2 ** -60)} < ${highWord(limit)} - ${highWord(2 ** -60)}`;

const SMALL_LOG_GAMMA = `
// Nothing multiplies the logarithm here, so the shorter one is enough.
fn lw_small_dlgamma(x: double) -> double {
  let is_low = !${sizeReaches("x", 1)};
  var sum = lw_middle_log_gamma(lw_real_of(lw_opaque(x)), is_low);
  if (is_low) {
    let reduced = lw_log_reduce(lw_scaled_double(x, 0));
    let logarithm = lw_log_wide(reduced.count, lw_wide_of(reduced.value));
    sum = lw_wide_add(wide(-logarithm), sum);
  }
  return lw_flip_unless_zero(lw_wide_round(sum), 0u);
}`;

const SMALL_GAMMA = `
// gamma(2 + v) for |v| <= 1/2, over the factors between that and gamma(x).
fn lw_small_dtgamma(x: double) -> double {
  let a = lw_real_of(lw_opaque(x));
  let is_lowest = !${sizeReaches("x", 0.5)};
  let is_highest = ${sizeReaches("x", 1.5)};
  let v = real(a - lw_real_select(lw_real_select(real(1), real(2), is_highest), real(0), is_lowest));
  let factor = lw_wide_of(lw_real_select(a, real(1), is_highest));
  let factors = lw_wide_fma(lw_real_select(real(0), a, is_lowest), factor, factor);
  let inverse = lw_wide_fma(real(v * lw_gamma_near(v)), factors, factors);
  return lw_wide_round(lw_wide_div(wide(1), inverse));
}`;

/**
 * dlgamma(x) = log |gamma(x)|, and dtgamma(x) = gamma(x).
 *
 * Method:  log gamma(a), with the logarithm of dpow. From 3 up that is Stirling's series, refitted.
 *          From 1 to 3 it is (a - 1) (a - 2) times a polynomial, which keeps its zeros exact, and
 *          below 1 that at a + 1 less log a. A negative x is reflected:
 *          gamma(-a) = -pi / (a sin(pi a) gamma(a)). Below 2.5, native code takes a polynomial for
 *          1 / gamma instead.
 * Domain:  every double, with C99's special cases.
 * Error:   1.06 ulp (dlgamma) and 0.91 (dtgamma), over 2^20 inputs on an H100. Below 0, dlgamma's
 *          are ulps of max(1, |result|).
 */
export const gamma: SharedModule = ({ wide, polynomial, shortcut }) => `
${polynomial("lw_lgamma_slope", MIDDLE_SLOPE, 1)}

// log gamma(a) from 1 to 3, or log gamma(a + 1) below 1.
fn lw_middle_log_gamma(a: lw_real, is_low: bool) -> lw_wide {
  let v = real(a - lw_real_select(real(2), real(1), is_low));
  let other = lw_real_select(real(a - 1), a, is_low);
  let ratio = lw_wide_fma(lw_lgamma_slope(v), lw_wide_of(v), ${wide(MIDDLE)});
  return wide(real(v) * real(other) * ratio);
}

// factor (log.head + log.tail) + rest.
struct lw_gamma_log { factor: lw_real, log: lw_precise_log, rest: lw_wide }

// log gamma(size), for a size from 2^-70 to 2^71. The logarithm is that of whole.
fn lw_log_gamma(size: double, whole: lw_scaled_double) -> lw_gamma_log {
  let a = lw_real_of(lw_opaque(size));
  let reduced = lw_log_reduce(whole);
  let logarithm = lw_log_precise(reduced.count, reduced.value);
  if ${sizeReaches("size", 3)} {
    let less_one = lw_precise_log(real(logarithm.head - 1), logarithm.tail);
    let rest = lw_wide_nudge(${wide(STIRLING_OFFSET)}, lw_stirling_excess(lw_real_inverse(a)));
    return lw_gamma_log(real(a - 0.5), less_one, rest);
  }
  let is_low = !${sizeReaches("size", 1)};
  return lw_gamma_log(lw_real_select(real(0), real(-1), is_low), logarithm, lw_middle_log_gamma(a, is_low));
}

// |x sin(pi x)|, tidy. From 2^50 up the sine is lost beside log gamma(x), and is taken for 1.
fn lw_reflector(x: double) -> lw_wide {
  let size = lw_double_select(dabs(x), ${double(0.5)}, ${sizeReaches("x", 2 ** 50)});
  let angle = lw_reduce_half_turns(size);
  let rest = lw_wide_flip(angle.rest, lw_real_sign(lw_wide_head(angle.rest)));
  let sine = lw_wide_sine_or_cosine(rest, (angle.quadrant & 1u) == 1u);
  return lw_wide_tidy(wide(real(lw_real_of(dabs(x))) * sine));
}

fn lw_is_gamma_pole(x: double) -> bool { return lw_double_is_zero(x) | (dsignbit(x) & (lw_parity(x) != 2u)); }

// Whether x is negative, and too large for gamma(x) to be just 1 / x.
fn lw_needs_reflection(x: double) -> bool { return dsignbit(x) & ${sizeReaches("x", 2 ** -60)}; }

${shortcut(SMALL_LOG_GAMMA)}

fn dlgamma(x: double) -> double {
  ${shortcut(`if (${isSmall(3)}) { return lw_small_dlgamma(x); }`)}
  // Past 2^70 the result is x (log x - 1), so the rest of the exponent is set aside.
  let split = lw_double_split(x);
  let parts = lw_log_gamma(lw_double_shift(split.value, clamp(split.count, -70, 70)), split);
  let logarithm = lw_ordered_sum(parts.log.head, parts.log.tail);
  var sum = wide(real(parts.factor) * logarithm + parts.rest);
  if (lw_needs_reflection(x)) {
    let reflector = lw_log_of_wide(lw_scaled_wide(lw_reflector(x), 0));
    sum = wide(${wide(LOG_PI)} - (sum + reflector));
  }
  var result = lw_real_round(lw_wide_head(sum));
  if (x.bits.y - 1u >= ((1023u + 70u) << 20u)) {
    if (split.count > 70) { result = lw_double_scale(result, split.count - 70); }
    result = lw_double_select(result, lw_double_infinity(0u), lw_is_gamma_pole(x) | disinf(x));
    result = lw_double_select(result, x, disnan(x));
  }
  // The zeros at 1 and 2 are positive.
  return lw_flip_unless_zero(result, 0u);
}

${shortcut(polynomial("lw_gamma_near", GAMMA_NEAR, 0.5) + SMALL_GAMMA)}

fn dtgamma(x: double) -> double {
  ${shortcut(`if (${isSmall(2.5)}) { return lw_small_dtgamma(x); }`)}
  // Below 2^-70 the result is 1 / x, so the rest of the exponent is set aside. By 256 it is out of range.
  let split = lw_double_split(x);
  let raised = lw_double_shift(split.value, max(split.count, -70));
  let size = lw_double_select(raised, ${double(256)}, split.count >= 8);
  let parts = lw_log_gamma(size, lw_scaled_double(size, 0));
  let reflects = lw_needs_reflection(x);
  let flip = u32(reflects) << 31u;
  let power = lw_exp_of_sum(lw_real_flip(parts.factor, flip), parts.log, lw_wide_flip(parts.rest, flip));
  var value = power.value;
  var sign = lw_double_sign(x);
  if (reflects) {
    value = lw_wide_div(wide(value * ${wide(PI)}), lw_reflector(x));
    sign ^= lw_parity(dtrunc(x)) << 31u;
  }
  var result = lw_double_scale(lw_wide_round(value), power.count + max(-70 - split.count, 0));
  if (!lw_is_positive_normal(x)) {
    result = lw_double_select(result, lw_double_nan, lw_is_gamma_pole(x) | disnan(x));
    result = lw_double_select(result, lw_double_infinity(0u), lw_double_is_zero(x));
  }
  return lw_double_flip(result, sign);
}
`;
