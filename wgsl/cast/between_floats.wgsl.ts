import { type Module, wgsl } from "../template.ts";
import { inEveryMode } from "./modes.ts";

/**
 * Conversions between half, float and double, correctly rounded in each mode, subnormals included.
 *
 * As in CUDA, a NaN keeps its sign and the top of its payload between float and double, and becomes
 * 0x7fff as a half and 0x7fffffff from one. A half travels in the low 16 bits of a `u32`.
 */
export const betweenFloats: Module = (target) =>
  wgsl`
fn float2double(x: f32) -> double {
  var size = lw_float_magnitude(x);
  var rebias = (1023u - 127u) << 20u;
  if (!lw_float_is_normal(x)) {
    // A subnormal's bits, read as an integer, convert exactly to a normal float.
    let is_tiny = size < 0x00800000u;
    rebias = select((2047u - 255u) << 20u, select(rebias - (149u << 20u), 0u, size == 0u), is_tiny);
    size = select(size | select(0u, 0x00400000u, isnanf(x)), bitcast<u32>(f32(size)), is_tiny);
  }
  return double(vec2u(size << 29u, lw_float_sign(x) | ((size >> 3u) + rebias)));
}

fn lw_double2float(x: double, mode: u32) -> f32 {
  let field = lw_double_field(x);
#if ${target.f64 && target.nearestDoubleToFloat}
  if ((mode == lw_rn) & (field - (1023u - 126u) < 253u)) { return lw_fence(f32(lw_native(x))); }
#endif
  let top = lw_shl64(x.bits, 11u);
  let significand = top.y | min(top.x, 1u) | select(lw_sign_bit, 0u, field == 0u);
  let rounded = lw_float_round(lw_double_sign(x), i32(field) - 1023, significand, mode);
  let special = lw_double_sign(x) | select(0x7f800000u, 0x7fc00000u | (top.y >> 8u), disnan(x));
  return bitcast<f32>(select(bitcast<u32>(rounded), special, field == 2047u));
}

fn lw_float2half(x: f32, mode: u32) -> u32 {
  let size = lw_float_magnitude(x);
  let sign = lw_float_sign(x);
  // The exponent field, rebiased, stays above the fraction, so that rounding carries into it.
  let field = clamp(size >> 23u, 1u, 113u);
  let word = size - ((field - 1u) << 23u);
  let dropped = min(126u - field, 25u);
  let rounded = (word + lw_rounding_bias(word, dropped, sign, mode)) >> dropped;
  let may_be_infinite = (mode == lw_rn) | lw_rounds_outward(sign, mode) | isinff(x);
  return select(min(rounded, 0x7bffu + u32(may_be_infinite)) | (sign >> 16u), 0x7fffu, isnanf(x));
}

// A float that is cut short, with a last bit that tells if anything was lost, rounds as x would.
fn double2half(x: double) -> u32 {
  let is_inexact = (x.bits.x << 3u) != 0u;
  return lw_float2half(bitcast<f32>(bitcast<u32>(lw_double2float(x, lw_rz)) | u32(is_inexact)), lw_rn);
}

fn half2float(x: u32) -> f32 {
  let size = x & 0x7fffu;
  let normal = (size << 13u) + select(127u - 15u, 255u - 31u, size == 0x7c00u) * 0x00800000u;
  let number = select(normal, bitcast<u32>(f32(size) * 0x1p-24f), size < 0x0400u);
  return bitcast<f32>(select(number | ((x << 16u) & lw_sign_bit), 0x7fffffffu, size > 0x7c00u));
}

${inEveryMode("double2float", "double", "f32", (mode) => `lw_double2float(x, lw_${mode})`)}
${inEveryMode("float2half", "f32", "u32", (mode) => `lw_float2half(x, lw_${mode})`)}
`;
