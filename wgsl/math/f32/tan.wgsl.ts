import { f32, pair } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { PI, TAN } from "./elementary_coefficients.ts";

/** Declares `name(x)`, which is `lw_<name>_of_angle` of x radians, or `atZero` if x is tiny. */
const ofRadians = (name: string, type: string, atZero: string): string => `
fn ${name}(x: f32) -> ${type} {
  var result = lw_${name}_of_angle(lw_reduce_nearf(lw_keepf(x)));
  if (!lw_size_is_betweenf(x, 0x1p-32f, 0x1p17f)) {
    let size = lw_float_magnitude(x);
    result = select(${type}(lw_float_from_bits(lw_nanf)), ${atZero}, size < lw_onef);
    if (lw_is_betweenf(size, 1.0, 0x1.fffffep127f)) { result = lw_${name}_of_angle(lw_reduce_signed_farf(x)); }
  }
  return result;
}`;

/**
 * tanf(x) and sincosf(x), in radians. sinpif(x), cospif(x) and sincospif(x), in half turns.
 *
 * Method:  the reductions and kernels of sinf. tan r is summed as a pair, whose reciprocal serves odd
 *          quadrants. Half turns reduce exactly.
 * Domain:  every f32. As in IEEE 754, sin(pi n) is a zero of n's sign, and cos(pi (n + 1/2)) +0.
 * Error:   0.77 ulp (tanf), 0.76 (sincosf), 0.77 (sinpif) and 0.76 (cospif), over all inputs on an
 *          H200.
 */
export const tan: Module = () => `
fn lw_tanf_of_angle(angle: lw_anglef) -> f32 {
  let r = angle.r.x;
  let square = lw_productf(r, r);
  let z = square.x;
  let cube = lw_productf(z, r);
  let start = lw_pair_fmaf(cube.x, ${f32(1 / 3)}, r);
  var rest = fma(fma(square.y, r, cube.y), ${f32(1 / 3)}, start.y);
  rest = fma(cube.x, ${horner("z", TAN)}, rest);
  // The derivative is 1 + tan^2.
  let rough = start.x + rest;
  let tangent = lw_tidyf(vec2f(start.x, fma(angle.r.y, fma(rough, rough, 1.0), rest)));
  let reciprocal = lw_keepf(lw_reciprocalf(-tangent.x));
  let lack = fma(reciprocal, tangent.y, lw_fused(reciprocal, tangent.x, 1.0));
  return select(tangent.x, lw_fused(reciprocal, lw_keepf(lack), reciprocal), (angle.quadrant & 1u) == 1u);
}
${ofRadians("tanf", "f32", "x")}

fn lw_sincosf_of_angle(angle: lw_anglef) -> vec2f {
  return vec2f(lw_sine_of_anglef(angle, 0u), lw_sine_of_anglef(angle, 1u));
}
${ofRadians("sincosf", "vec2f", "vec2f(x, 1.0)")}

// pi |x|, for any finite x.
fn lw_reduce_half_turnsf(x: f32) -> lw_anglef {
  let size = min(abs(lw_keepf(x)), 0x1p25f);
  let within_turn = lw_keepf(fma(floor(0.5 * size), -2.0, size));
  let k = lw_nearest_wholef(within_turn, 2.0);
  let rest = lw_keepf(fma(k.value, -0.5, within_turn));
  return lw_anglef(lw_pair_mulf(vec2f(rest, 0.0), ${pair(PI)}), k.bits);
}

// The sine of pi |x| plus some quarter turns, with +0 for either zero.
fn lw_turned_sinpif(x: f32, quarter_turns: u32) -> f32 {
  let value = lw_sine_of_anglef(lw_reduce_half_turnsf(x), quarter_turns);
  return bitcast<f32>(select(bitcast<u32>(value), 0u, bitcast<u32>(value) == lw_sign_bit));
}

fn sinpif(x: f32) -> f32 {
  var result = lw_signed_likef(lw_turned_sinpif(x, 0u), x);
  if (!lw_size_is_betweenf(x, 0x1p-64f, 0x1.fffffep127f)) {
    result = select(lw_float_from_bits(lw_nanf), lw_tiny_productf(x, ${pair(PI)}), isfinitef(x));
  }
  return result;
}

fn cospif(x: f32) -> f32 { return select(lw_float_from_bits(lw_nanf), lw_turned_sinpif(x, 1u), isfinitef(x)); }
fn sincospif(x: f32) -> vec2f { return vec2f(sinpif(x), cospif(x)); }
`;
