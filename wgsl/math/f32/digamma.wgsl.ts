import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { DIGAMMA } from "./special_coefficients.ts";

/**
 * digammaf(x), the derivative of log gamma(x).
 *
 * Method:  the asymptotic series at a + 4, refitted, less the four reciprocals between. A negative x
 *          is reflected: digamma(-a) = digamma(1 + a) + pi cot(pi a).
 * Domain:  every f32. As in SciPy, a zero gives the infinity of -1 / x, and a negative integer NaN.
 * Error:   8.3e-7 of max(1, |result|), over all inputs on an H200.
 */
export const digamma: Module = () => `
fn digammaf(x: f32) -> f32 {
  let a = abs(lw_fence(x)) + select(0.0, 1.0, signbitf(x));
  let near = min(a, 0x1p30f);
  let inverse = lw_reciprocalf(near + 4.0);
  let w = inverse * inverse;
  let y = near * (near + 3.0);
  let steps = fma(near, 2.0, 3.0) * (lw_reciprocalf(y) + lw_reciprocalf(y + 2.0));
  let series = fma(w, ${horner("w", DIGAMMA)}, -0.5 * inverse);
  var result = lw_log_of_bitsf(bitcast<u32>(a + 4.0)) + (series - steps);
  if (!lw_is_betweenf(bitcast<u32>(x), 0x1p-32f, 0x1.fffffep127f)) {
    var angle = lw_reduce_half_turnsf(x);
    angle.quadrant++;
    result = lw_fused(lw_tanf_of_angle(angle), ${f32(-Math.PI)}, result);
    result = select(result, x, !isfinitef(x));
    result = select(result, lw_float_from_bits(lw_nanf), lw_is_gamma_polef(x));
    if (lw_size_is_betweenf(x, 0.0, 0x1p-32f)) {
      let split = lw_splitf(x);
      let size = lw_scalef(lw_reciprocalf(split.value), -split.count);
      result = lw_signed_likef(size, lw_float_negate(x));
    }
  }
  return result;
}
`;
