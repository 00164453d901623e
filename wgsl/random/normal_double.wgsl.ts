import { f64 } from "../constants.ts";
import { horner64 } from "../math/horner.ts";
import { hasNativeMath, type Module, wgsl } from "../template.ts";
import { COSINE_F64, QUANTILE_F64, RADIUS_SQUARED_F64, SINE_F64 } from "./coefficients.ts";
import { fixedBoxMuller } from "./normal_fixed.wgsl.ts";

/**
 * Standard normals in f64, from cuRAND's uniforms.
 *
 * Method:  as in f32, with polynomials that leave out the special cases and the last ulp of the
 *          library's functions. Quantiles use those in the tails, and without a fused f64.
 * Domain:  uniforms from 2^-54 to 1.
 * Error:   under 4e-15 of max(1, |value|) from the exact transform, on seeded words and the ends.
 */
export const normalDouble: Module = (target) =>
  wgsl`
#if ${hasNativeMath(target)}
// -2 log u.
fn lw_squared_radius(u: double) -> f64 {
  let exponent = (u.bits.y - 0x3fe6a09eu) & 0xfff00000u;
  let m = lw_native(double(vec2u(u.bits.x, u.bits.y - exponent)));
  let s = (m - 1.0) / (m + 1.0);
  let square = s * s;
  let whole = f64(bitcast<i32>(exponent)) * ${f64(-2 * Math.LN2 / 2 ** 20)};
  return fma(s, ${horner64("square", RADIUS_SQUARED_F64)}, whole);
}

fn lw_box_muller_double(u: double, turn: double) -> double2 {
  let half_turns = double(turn.bits + vec2u(0u, 0x100000u));
  // The nearest whole number of half turns is 0, 1 or 2, and 1 flips both signs.
  let is_odd = turn.bits.y - 0x3fd00000u < 0x180000u;
  let whole = select(select(0u, 0x40000000u, turn.bits.y >= 0x3fd00000u), 0x3ff00000u, is_odd);
  let t = lw_native(half_turns) - lw_native(double(vec2u(0u, whole)));
  let size = sqrt(lw_squared_radius(u));
  let radius = select(size, -size, is_odd);
  let square = t * t;
  let sine = t * ${horner64("square", SINE_F64)};
  let cosine = ${horner64("square", COSINE_F64)};
  return double2(lw_double(radius * sine), lw_double(radius * cosine));
}
#else
${hasNativeMath(target) ? "" : fixedBoxMuller()}
#endif

fn lw_normal_pair_double(words: vec4u) -> double2 {
  return lw_box_muller_double(lw_uniform_of_two(words.xy), lw_uniform_of_two(words.zw));
}

// The quantile of p < 1/2.
fn lw_lower_quantile(p: double) -> double {
#if ${hasNativeMath(target)}
  if (p.bits.y >= 0x3f400000u) {
    let y = fma(lw_fence64(lw_native(p)), 2.0, -1.0);
    let w = lw_squared_radius(lw_double(fma(-y, y, 1.0))) - 6.25;
    return lw_double(y * ${horner64("w", QUANTILE_F64)});
  }
#endif
  return dnormcdfinv(p);
}

fn lw_mirrored_quantile(p: double, top_word: u32) -> double {
  return double(lw_lower_quantile(p).bits ^ vec2u(0u, top_word & 0x80000000u));
}

fn lw_quantile_double(x: u32) -> double {
  return lw_mirrored_quantile(lw_uniform_middle_double(min(x, ~x)), x);
}

fn lw_quantile_of_long(x: vec2u) -> double {
  return lw_mirrored_quantile(lw_uniform_of_long(select(x, ~x, x.y >= 0x80000000u)), x.y);
}
`;
