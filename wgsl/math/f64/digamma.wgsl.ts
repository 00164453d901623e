import { type SharedModule, sizeReaches } from "./backend.ts";
import { DIGAMMA } from "./special_coefficients.ts";

/**
 * ddigamma(x), the derivative of log gamma(x).
 *
 * Method:  the asymptotic series at a + 4, refitted, less the four reciprocals between. A negative x
 *          is reflected: digamma(-a) = digamma(1 + a) + pi cot(pi a).
 * Domain:  every double. As in SciPy, a zero gives the infinity of -1 / x, and a negative integer NaN.
 * Error:   8.7e-15 of max(1, |result|), over 2^20 inputs on an H200.
 */
export const digamma: SharedModule = ({ polynomial }) => `
${polynomial("lw_digamma_series", DIGAMMA, 1 / 16)}

// pi cot(pi |x|), for |x| < 2^52.
fn lw_cotangent_of_half_turns(x: double) -> lw_real {
  let size = dabs(x);
  var angle = lw_reduce_half_turns(lw_real_round(real(lw_real_of(size) - lw_real_of(dtrunc(size)))));
  angle.quadrant++;
  return real(lw_real_of(lw_tangent_of_angle(angle)) * ${-Math.PI});
}

fn ddigamma(x: double) -> double {
  // Outside 2^-60 to 2^60 the result is -1 / x or log x, so the rest of the exponent is set aside.
  let split = lw_double_split(x);
  let count = clamp(split.count, -60, 60);
  let reflects = dsignbit(x) & ${sizeReaches("x", 2 ** -60)};
  let a = real(lw_real_of(lw_double_shift(split.value, count)) + lw_real_select(real(0), real(1), reflects));
  let z = real(a + 4);
  let inverse = lw_real_inverse(z);
  let w = real(inverse * inverse);
  let y = real(a * (a + 3));
  let steps = real((4 * a + 6) * (y + 1) / (y * (y + 2)));
  let logarithm = lw_log_of_wide(lw_scaled_wide(lw_wide_of(z), max(split.count - count, 0)));
  var sum = real(w * lw_digamma_series(w) - 0.5 * inverse + lw_wide_real(logarithm) - steps);
  if (reflects) { sum = real(sum + lw_cotangent_of_half_turns(x)); }

  var result = lw_real_round(sum);
  if (split.count < -60) { result = lw_double_flip(lw_double_scale(result, count - split.count), lw_double_sign(x)); }
  let is_undefined = disnan(x) | (lw_is_gamma_pole(x) & !lw_double_is_zero(x));
  return lw_double_select(lw_double_select(x, result, disfinite(x)), lw_double_nan, is_undefined);
}
`;
