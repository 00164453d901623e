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
fn dexp(x: double) -> double {
  let power = lw_exp_real(lw_real_of(x));
  let near_one = lw_real_round(power.value);
  if ${sizeReaches("x", 708)} {
    if (!${sizeReaches("x", 750)}) { return lw_double_scale(near_one, power.count); }
    let limit = lw_double_select(lw_double_infinity(0u), lw_double_zero(0u), dsignbit(x));
    return lw_double_select(limit, lw_double_nan, disnan(x));
  }
  return lw_double_shift(near_one, power.count);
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
