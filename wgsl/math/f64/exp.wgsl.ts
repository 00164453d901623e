import { double } from "../../constants.ts";
import { type SharedModule, sizeReaches } from "./backend.ts";

/**
 * dexp(x): e^x. dexpm1(x): e^x - 1.
 *
 * Method:  x = k ln 2 + r with |r| <= ln 2 / 2, a polynomial for e^r, and k added to the exponent
 *          field. dexpm1 adds e^r - 1 to 1 - 2^-k in wide precision, so nothing cancels.
 * Domain:  every double. Results that are subnormal or overflow take a branch.
 * Error:   0.84 ulp (dexp) and 0.55 ulp (dexpm1), over 2^20 inputs on an H100.
 */
export const exp: SharedModule = ({ real }) => `
// A power with the exponent x, given as it is computed for sizes up to 9/8 of normal_end. Below that
// end it is a normal number, and beyond those sizes 0 or infinite.
fn lw_exp_result(x: double, power: lw_scaled_double, normal_end: f32) -> double {
  if (dabs(x).bits.y >= lw_quick_double(normal_end).bits.y) {
    if (dabs(x).bits.y < lw_quick_double(1.125 * normal_end).bits.y) {
      return lw_double_scale(power.value, power.count);
    }
    let limit = lw_double_select(lw_double_infinity(0u), lw_double_zero(0u), dsignbit(x));
    return lw_double_select(limit, lw_double_nan, disnan(x));
  }
  return lw_double_shift(power.value, power.count);
}

fn dexp(x: double) -> double {
  let power = lw_exp_real(lw_real_of(x));
  return lw_exp_result(x, lw_scaled_double(lw_real_round(power.value), power.count), 708.0);
}

fn dexpm1(x: double) -> double {
  if (!${sizeReaches("x", 2 ** -54)} | disnan(x)) { return x; }
  if (dsignbit(x) & ${sizeReaches("x", 40)}) { return ${double(-1)}; }
  if ${sizeReaches("x", 710)} { return lw_double_infinity(0u); }
  let excess = lw_exp_excess(lw_real_of(x));
  let minus_unit = lw_real_power_of_two(-min(excess.count, 100), lw_sign_bit);
  let sum = lw_wide_add(lw_wide_sum(${real(1)}, minus_unit), excess.value);
  return lw_double_scale(lw_wide_round(sum), excess.count);
}
`;
