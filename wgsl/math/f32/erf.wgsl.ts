import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { ERF_FAR, ERF_NEAR, ERFC_TAIL, NORMCDF_TAIL } from "./erf_coefficients.ts";
import { ERF_RANGE, ERFC_SHAPE, NORMCDF_SHAPE, type TailShape } from "./erf_shapes.ts";

/** Declares `name(x)`: the tail beyond |x|, scaled to be 2^power at 0. */
function tail(name: string, shape: TailShape, g: readonly number[], power: number): string {
  return `
fn ${name}(x: f32) -> f32 {
  let size = lw_float_magnitude(x);
  let a = bitcast<f32>(min(size, bitcast<u32>(${f32(shape.end)})));
  let scale = lw_reciprocalf(a + ${f32(shape.knee)});
  let rough_q = lw_fence(a * scale);
  let q = fma(lw_fused(-rough_q, a, lw_fence(fma(rough_q, ${
    f32(-shape.knee)
  }, a))), scale, rough_q);
  let v = lw_fence(q - 0.5);
  let divisor = lw_fence(fma(a, ${f32(shape.slope)}, 1.0));
  let divisor_lost = lw_fused(a, ${f32(shape.slope)}, lw_fence(1.0 - divisor));
  let reciprocal = lw_reciprocalf(divisor);

  let square = lw_productf(a * ${f32(-shape.decay)}, a);
  let rest = fma(${horner("v", g)}, q, fma(-divisor_lost, reciprocal, square.y));
  let k = lw_ln2_countf(square.x + rest);
  let terms = lw_expm1_plusf(vec2f(square.x, rest), k, 1.0);

  let estimate = lw_fence((terms.x + terms.y) * reciprocal);
  let remainder = lw_fence(lw_fused(-estimate, divisor, terms.x)) + terms.y;
  let quotient = fma(remainder, reciprocal, estimate);
  if (k > -120.0) { return lw_quick_scalef(quotient, k + ${f32(power)}); }
  return select(lw_scalef(quotient, i32(k) + ${power}), x, size > lw_infinityf);
}`;
}

/**
 * erff(x), erfcf(x) = 1 - erf(x), and normcdff(x) = erfc(-x / sqrt 2) / 2.
 *
 * Method:  erff is an odd polynomial below 1, and 1 - e^P(|x|) above. The other two write the tail
 *          beyond a = |x| as an exponential over 1 + slope a (erf_shapes.ts). That leaves a small,
 *          smooth term for the polynomial, and the square and the quotient are carried as pairs.
 * Domain:  every f32. Results near and below the least normal number take a branch.
 */
export const erf: Module = () => `
// erf(x) for |x| < 2^-64, where a product could be flushed.
fn lw_erf_tinyf(x: f32) -> f32 {
  let size = lw_float_magnitude(x);
  let bits = select(size, lw_normalizef(size), size < lw_least_normalf);
  let scaled = bitcast<f32>(bits + (64u << 23u));
  let result = lw_scalef(lw_fused(scaled, ${f32(ERF_NEAR[0])}, scaled), -64);
  return select(lw_signed_likef(result, x), x, lw_is_zerof(x));
}

fn erff(x: f32) -> f32 {
  let size = lw_float_magnitude(x);
  if (size - bitcast<u32>(0x1p-64f) > lw_infinityf - bitcast<u32>(0x1p-64f)) {
    return select(lw_erf_tinyf(x), x, size > lw_infinityf);
  }
  let a = bitcast<f32>(min(size, bitcast<u32>(${f32(ERF_RANGE[1])})));
  let z = a * a;
  let near = a + lw_fence(a * ${horner("z", ERF_NEAR)});

  let v = lw_fence(a - ${f32(ERF_RANGE[0])});
  let log_erfc = ${horner("v", ERF_FAR)};
  let k = lw_ln2_countf(log_erfc);
  let far = 1.0 - lw_quick_scalef(lw_exp_reducedf(log_erfc, k), k);
  return lw_signed_likef(select(far, near, a < ${f32(ERF_RANGE[0])}), x);
}

${tail("lw_erfc_tailf", ERFC_SHAPE, ERFC_TAIL, 0)}

fn erfcf(x: f32) -> f32 {
  let tail = lw_erfc_tailf(x);
  return lw_fence(select(tail, 2.0 - tail, bitcast<i32>(x) < 0));
}

${tail("lw_normal_tailf", NORMCDF_SHAPE, NORMCDF_TAIL, -1)}

fn normcdff(x: f32) -> f32 {
  let tail = lw_normal_tailf(x);
  return lw_fence(select(1.0 - tail, tail, bitcast<i32>(x) < 0));
}
`;
