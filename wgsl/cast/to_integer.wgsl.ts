import type { Module } from "../template.ts";
import { inEveryMode, type RoundingMode } from "./modes.ts";

const INTEGERS = { int: "i32", uint: "u32", ll: "longlong", ull: "ulonglong" };

const WHOLE_FLOAT: Record<RoundingMode, string> = {
  rn: "round(x)",
  rz: "trunc(x)",
  ru: "ceil(lw_float_stand_in(x))",
  rd: "floor(lw_float_stand_in(x))",
};

function family([name, type]: [string, string]): string {
  const fromFloat = (mode: RoundingMode) => `lw_float2${name}(x, ${WHOLE_FLOAT[mode]})`;
  const fromDouble = (mode: RoundingMode) => `lw_double2${name}(x, lw_${mode})`;
  return `${inEveryMode(`float2${name}`, "f32", type, fromFloat)}
${inEveryMode(`double2${name}`, "double", type, fromDouble)}`;
}

/**
 * Floats and doubles to the four integer types, with CUDA's bits for every input.
 *
 * Values out of range saturate. NaN gives 0 from a float to 32 bits, and otherwise just the top bit.
 * Drivers disagree on both, so they are decided from the bits of `x`.
 */
export const toInteger: Module = () => `
fn lw_float2int(x: f32, whole: f32) -> i32 {
  let limit = select(0x7fffffffu + u32(signbitf(x)), 0u, isnanf(x));
  return select(i32(whole), i32(limit), lw_float_magnitude(x) >= 0x4f000000u);
}

fn lw_float2uint(x: f32, whole: f32) -> u32 {
  let bits = bitcast<u32>(x);
  return select(u32(whole), select(0xffffffffu, 0u, bits > 0x7f800000u), bits >= 0x4f800000u);
}

// For a whole number below 2^64 in size.
fn lw_float_whole_size(whole: f32) -> vec2u {
  let high = trunc(abs(whole) * 0x1p-32f);
  return vec2u(u32(abs(whole) - high * 0x1p32f), u32(high));
}

fn lw_saturate_ll(size: vec2u, is_negative: bool, is_too_large: bool, is_nan: bool) -> longlong {
  let limit = select(vec2u(0xffffffffu, 0x7fffffffu), vec2u(0u, lw_sign_bit), is_negative | is_nan);
  return lw_ll(select(lw_negate64_if(size, is_negative), limit, is_too_large));
}

fn lw_saturate_ull(size: vec2u, is_negative: bool, is_too_large: bool, is_nan: bool) -> ulonglong {
  let number = select(select(size, vec2u(0xffffffffu), is_too_large), vec2u(0u), is_negative);
  return lw_ull(select(number, vec2u(0u, lw_sign_bit), is_nan));
}

fn lw_float2ll(x: f32, whole: f32) -> longlong {
  let is_too_large = lw_float_magnitude(x) >= 0x5f000000u;
  return lw_saturate_ll(lw_float_whole_size(whole), signbitf(x), is_too_large, isnanf(x));
}

fn lw_float2ull(x: f32, whole: f32) -> ulonglong {
  let is_too_large = lw_float_magnitude(x) >= 0x5f800000u;
  return lw_saturate_ull(lw_float_whole_size(whole), signbitf(x), is_too_large, isnanf(x));
}

// The size of x once rounded to a whole number, for |x| < 2^64. The f64 builtins cannot serve:
// Mesa 22.3 truncates 2147483647.5 to 2^31.
fn lw_double_whole_size(x: double, mode: u32) -> vec2u {
  let exponent = i32(lw_double_field(x)) - 1023;
  let top = lw_shl64(x.bits, 11u) | vec2u(0u, lw_sign_bit);
  let whole = select(lw_shr64(top, u32(63 - exponent) & 63u), vec2u(0u), exponent < 0);
  let below_half = vec2u(u32(!lw_double_is_zero(x)), 0u);
  let shifted = select(lw_shl64(top, u32(exponent + 1) & 63u), vec2u(0u), exponent >= 63);
  let fraction = select(shifted, below_half, exponent < -1);

  let is_nearer_above = (fraction.y | min(fraction.x, 1u) | (whole.x & 1u)) > lw_sign_bit;
  let goes_outward = lw_rounds_outward(lw_double_sign(x), mode) & any(fraction != vec2u(0u));
  return lw_add64(whole, vec2u(u32(select(goes_outward, is_nearer_above, mode == lw_rn)), 0u));
}

fn lw_double2int(x: double, mode: u32) -> i32 {
  let size = lw_double_whole_size(x, mode).x;
  // The least integer saturates to itself.
  let fits = (lw_double_field(x) < 1023u + 31u) & (size < lw_sign_bit);
  let limit = 0x7fffffffu + u32(dsignbit(x) | disnan(x));
  return i32(select(limit, select(size, 0u - size, dsignbit(x)), fits));
}

fn lw_double2uint(x: double, mode: u32) -> u32 {
  let size = lw_double_whole_size(x, mode);
  let fits = (x.bits.y < ((1023u + 32u) << 20u)) & (size.y == 0u);
  return select(select(select(0xffffffffu, 0u, dsignbit(x)), lw_sign_bit, disnan(x)), size.x, fits);
}

fn lw_double2ll(x: double, mode: u32) -> longlong {
  let is_too_large = lw_double_field(x) >= 1023u + 63u;
  return lw_saturate_ll(lw_double_whole_size(x, mode), dsignbit(x), is_too_large, disnan(x));
}

fn lw_double2ull(x: double, mode: u32) -> ulonglong {
  let is_too_large = lw_double_field(x) >= 1023u + 64u;
  return lw_saturate_ull(lw_double_whole_size(x, mode), dsignbit(x), is_too_large, disnan(x));
}

${Object.entries(INTEGERS).map(family).join("\n")}
`;
