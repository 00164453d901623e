import { double } from "../../constants.ts";
import { type SharedModule, sizeReaches } from "./backend.ts";
import { ERFCINV_CENTRE } from "./coefficients.ts";
import { ERFCX, HALF_ROOT_PI } from "./special_coefficients.ts";

/**
 * derfcx(x) = e^(x^2) erfc(x), and derfinv(x), the inverse of erf.
 *
 * Method:  (1 + 2a) erfcx(a) is a polynomial in a / (a + 4), and erfcx(-a) = 2 e^(a^2) - erfcx(a).
 *          derfinv shares the two parts of derfcinv.
 * Domain:  every double, and -1 to 1 with infinities at the ends.
 * Error:   1.40 ulp (derfcx) and 1.21 (derfinv), over 2^20 inputs on an H100.
 */
export const erfcx: SharedModule = ({ wide, polynomial }) => `
${polynomial("lw_erfcx_factor", ERFCX, 1)}

fn lw_negative_derfcx(x: double, a: lw_real, of_size: lw_wide) -> double {
  let bell = lw_exp_of_product(a, a, real(0));
  let minus_unit = lw_real_power_of_two(-1 - clamp(bell.count, 0, 100), lw_sign_bit);
  let difference = lw_wide_add(bell.value, lw_wide_scale(of_size, minus_unit));
  return lw_exp_result(dabs(x), lw_scaled_double(lw_wide_round(difference), bell.count + 1), 26.0);
}

fn derfcx(x: double) -> double {
  // Past 2^70 the result is inversely proportional, so the rest of the exponent is set aside.
  let aside = max(i32(lw_double_field(x)) - (1023 + 70), 0);
  let a = lw_real_of(lw_opaque(lw_double_shift(dabs(x), -aside)));
  let v = real(a * lw_real_inverse(lw_real_fma(a, real(0.5), real(2))));
  let factor = lw_wide_fma(lw_erfcx_factor(real(v - 1)), lw_wide_of(v), wide(1));
  let of_size = lw_wide_div(factor, lw_wide_sum(real(1), real(2 * a)));
  var result = lw_wide_round(of_size);
  if (dsignbit(x)) {
    result = lw_negative_derfcx(x, a, of_size);
  } else if (aside != 0) {
    let limit = lw_double_select(lw_double_zero(0u), x, disnan(x));
    result = lw_double_select(limit, lw_double_scale(result, -aside), disfinite(x));
  }
  return result;
}

fn derfinv(x: double) -> double {
  let a = lw_real_of(lw_opaque(dabs(x)));
  let is_tail = ${sizeReaches("x", 1 - 2 ** -10)};
  let complement = lw_real_round(real(1 - a));
  var argument = lw_scaled_double(lw_real_round(real(1 - a * a)), 0);
  if (is_tail) { argument = lw_double_split(complement); }
  let t = lw_erfcinv_variable(argument);
  if (is_tail) {
    let size = lw_wide_round(lw_erfcinv_in_tail(t));
    return lw_finish_tail(size, dsignbit(x), complement, ${double(2)});
  }
  if (!${sizeReaches("x", 2 ** -500)}) { return lw_tiny_product(x, ${wide(HALF_ROOT_PI)}); }
  let ratio = lw_wide_fma(lw_erfcinv_slope(lw_wide_head(t)), t, ${wide(ERFCINV_CENTRE[0])});
  return dcopysign(lw_real_round(lw_wide_mul_real(lw_wide_of(a), ratio)), x);
}
`;
