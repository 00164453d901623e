import { double } from "../../constants.ts";
import { type SharedModule, sizeReaches } from "../f64/backend.ts";

const [ZERO, HALF, ONE] = [0, 0.5, 1].map(double);

/** Declares a function in both widths. `routine` is the start of a call that takes its `parameters`. */
function inBothWidths(name: string, parameters: readonly string[], routine: string): string {
  const head = (type: string) =>
    `(${parameters.map((x) => `${x}: ${type}`).join(", ")}) -> ${type}`;
  const widened = parameters.map((x) => `float2double(${x})`).join(", ");
  return `
fn d${name}${head("double")} { return ${routine}${parameters.join(", ")}, false); }
fn ${name}f${head("f32")} { return double2float_rn(${routine}${widened}, true)); }`;
}

/**
 * gammainc(a, x), gammaincc(a, x), betainc(a, b, x) and stdtr(df, t), and the inverses gammaincinv,
 * betaincinv and stdtrit, as SciPy has them.
 *
 * Method:  tails.wgsl.ts and quantiles.wgsl.ts. Student's t^2 / df are the odds of a beta variable
 *          of shapes 1/2 and df / 2. The f32 routines are the same, and stop their iterations sooner.
 * Domain:  SciPy's, with its limits at 0 and infinity. A shape outside 2^-300 to 2^300 gives NaN, as
 *          does an iteration that does not converge: near the mean of shapes above about 10^8.
 * Error:   relative 6e-8 (f32) and 9.4e-14 (f64), over 2^13 inputs each on an H100, at shapes from
 *          0.01 to 1e4.
 */
export const distributions: SharedModule = () => `
fn lw_is_shape(a: double) -> bool { return a.bits.y - ((1023u - 300u) << 20u) < (600u << 20u); }
fn lw_shape_of(a: double) -> lw_real { return lw_real_of(lw_opaque(a)); }

// Whether x is from 0 to infinity, and whether it is from 0 to 1.
fn lw_is_unsigned(x: double) -> bool { return lw_double_is_zero(x) | !(dsignbit(x) | disnan(x)); }
fn lw_is_probability(x: double) -> bool {
  return lw_is_unsigned(x) & (lw_double_size(x) <= 2u * lw_double_one.bits.y);
}

fn lw_is_inner_probability(p: double) -> bool { return !lw_double_is_zero(p) & (p.bits.y < lw_double_one.bits.y); }

fn lw_complement(p: double) -> double { return lw_real_round(real(1 - lw_real_of(p))); }

// 1, 0, or NaN unless just one of them is asked for.
fn lw_limit(is_one: bool, is_zero: bool) -> double {
  return lw_double_select(lw_double_nan, lw_double_select(${ZERO}, ${ONE}, is_one), is_one != is_zero);
}

fn lw_incomplete_gamma(is_upper: bool, a: double, x: double, is_single: bool) -> double {
  if (!lw_is_unsigned(a) | !lw_is_unsigned(x)) { return lw_double_nan; }
  if (!lw_is_shape(a) | lw_double_is_special(x)) {
    let is_past = lw_double_is_zero(a) | disinf(x);
    let is_before = disinf(a) | lw_double_is_zero(x);
    return lw_limit(select(is_past, is_before, is_upper), select(is_before, is_past, is_upper));
  }
  return lw_probability(lw_gamma_tail(lw_shape_of(a), lw_scaled_of(x), is_single), is_upper);
}

fn lw_inverse_gamma(a: double, p: double, is_single: bool) -> double {
  if (!lw_is_unsigned(a) | !lw_is_probability(p)) { return lw_double_nan; }
  if (!lw_is_inner_probability(p)) { return lw_double_select(lw_double_infinity(0u), ${ZERO}, lw_double_is_zero(p)); }
  if (!lw_is_shape(a)) { return lw_double_nan; }
  let search = lw_gamma_quantile(lw_shape_of(a), p, lw_complement(p), is_single);
  let x = lw_double_scale(lw_real_round(search.point.value), search.point.count);
  return lw_double_select(lw_double_nan, x, search.is_found);
}

fn lw_incomplete_beta(a: double, b: double, x: double, is_single: bool) -> double {
  let is_at_zero = lw_double_is_zero(a) | disinf(b);
  let is_at_one = disinf(a) | lw_double_is_zero(b);
  let is_valid = lw_is_unsigned(a) & lw_is_unsigned(b) & lw_is_probability(x);
  if (!is_valid | (is_at_zero & is_at_one)) { return lw_double_nan; }
  if (!lw_is_inner_probability(x)) { return dabs(x); }
  if (!lw_is_shape(a) | !lw_is_shape(b)) { return lw_limit(is_at_zero, is_at_one); }
  let is_from_one = ${sizeReaches("x", 0.5)};
  let point = lw_share(lw_scaled_of(lw_double_select(x, lw_complement(x), is_from_one)), is_from_one);
  return lw_probability(lw_beta_tail(lw_shape_of(a), lw_shape_of(b), point, is_single), false);
}

fn lw_inverse_beta(a: double, b: double, p: double, is_single: bool) -> double {
  let has_zero = lw_double_is_zero(a) | lw_double_is_zero(b);
  if (!(lw_is_unsigned(a) & lw_is_unsigned(b) & lw_is_probability(p)) | has_zero) { return lw_double_nan; }
  if (!lw_is_inner_probability(p)) { return dabs(p); }
  if (!lw_is_shape(a) | !lw_is_shape(b)) { return lw_double_nan; }
  let search = lw_beta_quantile(lw_shape_of(a), lw_shape_of(b), p, lw_complement(p), is_single);
  return lw_double_select(lw_double_nan, lw_share_to_double(lw_share_of_odds(search.point)), search.is_found);
}

// From 2^200 up, Student's distribution is the normal one to all digits.
fn lw_freedom(df: double) -> double {
  let is_normal = lw_is_unsigned(df) & ${sizeReaches("df", 2 ** 200)};
  return lw_double_select(df, ${double(2 ** 200)}, is_normal);
}

fn lw_student(df: double, t: double, is_single: bool) -> double {
  if (!lw_is_shape(lw_freedom(df)) | disnan(t)) { return lw_double_nan; }
  if (lw_double_is_special(t)) { return lw_double_select(${HALF}, lw_limit(!dsignbit(t), dsignbit(t)), disinf(t)); }
  let n = lw_shape_of(lw_freedom(df));
  let size = lw_scaled_of(t);
  let odds = lw_normalized(lw_scaled_real(real(size.value * size.value / n), 2 * size.count));
  let tail = lw_beta_tail(real(0.5), real(0.5 * n), lw_share_of_odds(odds), is_single);
  // Half of the lower tail lies between 0 and t, and half of the upper one beyond.
  let half = lw_scaled_real(tail.size.value, tail.size.count - 1);
  let inside = lw_real_round(real(lw_real_flip(lw_unscaled(half), lw_double_sign(t)) + 0.5));
  let result = lw_double_select(inside, lw_share_to_double(lw_share(half, !dsignbit(t))), tail.is_upper);
  return lw_double_select(lw_double_nan, result, tail.has_converged);
}

fn lw_inverse_student(df: double, p: double, is_single: bool) -> double {
  if (!lw_is_shape(lw_freedom(df)) | !lw_is_probability(p)) { return lw_double_nan; }
  let sign = select(lw_sign_bit, 0u, ${sizeReaches("p", 0.5)});
  if (!lw_is_inner_probability(p)) { return lw_double_infinity(sign); }
  if (all(p.bits == ${HALF}.bits)) { return ${ZERO}; }
  let n = lw_shape_of(lw_freedom(df));
  let outside = dldexp(lw_double_select(lw_complement(p), p, sign != 0u), 1);
  let search = lw_beta_quantile(real(0.5), real(0.5 * n), lw_complement(outside), outside, is_single);
  let square = real(n * lw_unscaled(lw_scaled_real(search.point.value, search.point.count & 1)));
  let size = lw_double_scale(lw_real_round(real(square * lw_real_over_root(square))), search.point.count >> 1u);
  return lw_double_select(lw_double_nan, lw_double_flip(size, sign), search.is_found);
}
${inBothWidths("gammainc", ["a", "x"], "lw_incomplete_gamma(false, ")}
${inBothWidths("gammaincc", ["a", "x"], "lw_incomplete_gamma(true, ")}
${inBothWidths("gammaincinv", ["a", "p"], "lw_inverse_gamma(")}
${inBothWidths("betainc", ["a", "b", "x"], "lw_incomplete_beta(")}
${inBothWidths("betaincinv", ["a", "b", "p"], "lw_inverse_beta(")}
${inBothWidths("stdtr", ["df", "t"], "lw_student(")}
${inBothWidths("stdtrit", ["df", "p"], "lw_inverse_student(")}
`;
