import { f32, pair } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { INVERSE_TAIL_RANGE } from "./erf_shapes.ts";
import { ERFCX, HALF_ROOT_PI } from "./special_coefficients.ts";

const MIDDLE_END = Math.sqrt(-Math.expm1(-INVERSE_TAIL_RANGE[0]));

/**
 * erfcxf(x) = e^(x^2) erfc(x), and erfinvf(x), the inverse of erf.
 *
 * Method:  (1 + 2a) erfcx(a) is a polynomial in a / (a + 4), and erfcx(-a) = 2 e^(a^2) - erfcx(a).
 *          erfinvf shares the two parts of erfcinvf.
 * Domain:  every f32, and -1 to 1 with infinities at the ends.
 * Error:   1.49 ulp (erfcxf) and 1.12 (erfinvf), over all inputs on an H200.
 */
export const erfcx: Module = () => `
// For a from 0 to 2^41.
fn lw_erfcx_of_sizef(a: f32) -> vec2f {
  let scale = lw_reciprocalf(fma(a, 0.5, 2.0));
  let rough_v = a * scale;
  let v = fma(lw_fused(-0.5 * rough_v, a, fma(rough_v, -2.0, a)), scale, rough_v);
  let t = v - 1.0;
  return lw_pair_divf(lw_pair_fmaf(v, ${horner("t", ERFCX)}, 1.0), lw_any_order_sumf(2.0 * a, 1.0));
}

fn lw_erfcx_negativef(a: f32, of_size: vec2f) -> f32 {
  let square = lw_productf(a, a);
  let k = lw_ln2_countf(square.x);
  let minus_unit = bitcast<f32>(bitcast<u32>(-0.5f) - (min(k.bits & 0xffffu, 64u) << 23u));
  let difference = lw_pair_addf(lw_expm1_plusf(square, k.value, 1.0), minus_unit * of_size);
  return lw_exp_resultf(square.x, lw_totalf(difference), lw_wholef(k.value, k.bits + 1u));
}

fn erfcxf(x: f32) -> f32 {
  // Past 2^40 the result is inversely proportional, so the rest of the exponent is set aside.
  let aside = max(lw_float_magnitude(x) >> 23u, 127u + 40u) - (127u + 40u);
  let a = lw_fence(bitcast<f32>(lw_float_magnitude(x) - (aside << 23u)));
  let of_size = lw_erfcx_of_sizef(a);
  var result = lw_totalf(of_size);
  if (signbitf(x)) {
    result = lw_erfcx_negativef(a, of_size);
  } else if (aside != 0u) {
    result = select(lw_scalef(result, -i32(aside)), 0.0, isinff(x));
  }
  return select(result, x, isnanf(x));
}

fn erfinvf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  let gap = bitcast<u32>(lw_fused(-x, x, 1.0));
  let w = -lw_quick_logf(gap);
  var result = lw_erfcinvf_middle(vec2f(x, 0.0), w);
  if (!lw_size_is_betweenf(x, 0x1p-64f, ${f32(MIDDLE_END)})) {
    result = lw_signed_likef(lw_erfcinvf_tail(lw_plusf(-abs(x), 1.0), w), x);
    if (lw_float_magnitude(x) < bitcast<u32>(0.5f)) {
      result = lw_tiny_productf(x, ${pair(HALF_ROOT_PI)});
    }
  }
  return result;
}
`;
