import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { EXP, LN2_SHORT } from "./coefficients.ts";
import { ERF_FAR, ERF_NEAR, ERFC_TAIL, NORMCDF_TAIL } from "./erf_coefficients.ts";
import { ERF_RANGE, ERFC_SHAPE, NORMCDF_SHAPE, type TailShape } from "./erf_shapes.ts";

interface Complement {
  readonly name: string;
  /** The function runs between 0 and this, and is half of it at x = 0. */
  readonly top: 1 | 2;
  readonly isRising: boolean;
  readonly shape: TailShape;
  readonly g: readonly number[];
}

function complement({ name, top, isRising, shape, g }: Complement): string {
  const { decay, slope, knee, normalEnd, end } = shape;
  return `
fn ${name}(x: f32) -> f32 {
  let size = lw_float_magnitude(x);
  let a = bitcast<f32>(size);
  let scale = lw_reciprocalf(a + ${f32(knee)});
  let rough_q = a * scale;
  let q = fma(lw_fused(-rough_q, a, fma(rough_q, ${f32(-knee)}, a)), scale, rough_q);
  let v = q - 0.5;

  // A multiple of 2^-19 near 1 / (1 + slope a). What it lacks is exact, and goes into the exponent.
  let reciprocal = lw_plusf(lw_plusf(lw_reciprocalf(fma(a, ${f32(slope)}, 1.0)), 16.0), -16.0);
  let lack = lw_fused(reciprocal * ${f32(-slope)}, a, lw_plusf(-reciprocal, 1.0));

  let square = lw_productf(lw_timesf(a, ${f32(-decay)}), a);
  let rest = fma(${horner("v", g)}, q, lw_plusf(square.y, lack));
  let k = lw_ln2_countf(lw_plusf(square.x, rest));
  let r = lw_plusf(lw_less_ln2f(square.x, k.value), fma(k.value, ${f32(-LN2_SHORT[1])}, rest));
  let reduced = lw_fused(reciprocal, fma(r * r, ${horner("r", EXP.slice(2))}, r), reciprocal);

  let is_tail = bitcast<i32>(x) ${isRising ? "<" : ">="} 0;
  if (size > bitcast<u32>(${f32(normalEnd)})) {
    let is_past_end = size > bitcast<u32>(${f32(end)});
    let tail = select(lw_scalef(reduced, lw_whole_to_int(k) - ${2 - top}), 0.0, is_past_end);
    return select(select(${f32(top)}, tail, is_tail), lw_float_from_bits(lw_nanf), isnanf(x));
  }
  let tail = lw_quick_scalef(reduced, lw_wholef(k.value, k.bits - ${2 - top}u));
  return select(lw_plusf(-tail, ${f32(top)}), tail, is_tail);
}`;
}

/**
 * erff(x), erfcf(x) = 1 - erf(x), and normcdff(x) = erfc(-x / sqrt 2) / 2.
 *
 * Method:  erff is an odd polynomial below 1, and 1 - e^P(|x|) above. The other two write the tail
 *          beyond a = |x| as an exponential over 1 + slope a (erf_shapes.ts). That leaves a small,
 *          smooth term for the polynomial, and the square is carried as a pair.
 * Domain:  every f32. Results near and below the least normal number take a branch.
 * Error:   1.12 ulp (erff), 1.48 (erfcf) and 1.50 (normcdff), over all inputs on an H100.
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
    return select(lw_erf_tinyf(x), lw_float_from_bits(lw_nanf), isnanf(x));
  }
  let a = bitcast<f32>(min(size, bitcast<u32>(${f32(ERF_RANGE[1])})));
  let z = a * a;
  let near = lw_plusf(a, lw_timesf(a, ${horner("z", ERF_NEAR)}));

  let v = lw_plusf(a, ${f32(-ERF_RANGE[0])});
  let log_erfc = ${horner("v", ERF_FAR)};
  let k = lw_ln2_countf(log_erfc);
  let far = 1.0 - lw_quick_scalef(lw_exp_reducedf(log_erfc, k.value), k);
  return lw_signed_likef(select(far, near, a < ${f32(ERF_RANGE[0])}), x);
}

${complement({ name: "erfcf", top: 2, isRising: false, shape: ERFC_SHAPE, g: ERFC_TAIL })}
${complement({ name: "normcdff", top: 1, isRising: true, shape: NORMCDF_SHAPE, g: NORMCDF_TAIL })}
`;
