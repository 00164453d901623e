import type { Module } from "../../template.ts";

/** Work on an f32's bits, which gives the same result whether or not subnormals are flushed. */
export const floatBits: Module = () => `
const lw_infinityf = 0x7f800000u;
const lw_nanf = 0x7fc00000u;
const lw_onef = 0x3f800000u;
const lw_least_normalf = 0x00800000u;

// Without the fence a compiler may turn this into x == 0.0, which a flushed subnormal passes.
fn lw_is_zerof(x: f32) -> bool { return lw_float_magnitude(lw_fence(x)) == 0u; }

// A normal number's significand, as an integer of 24 bits.
fn lw_significandf(bits: u32) -> u32 { return (bits & 0x007fffffu) | lw_least_normalf; }

// size, negated if x's sign bit is set.
fn lw_signed_likef(size: f32, x: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(size) ^ lw_float_sign(x));
}

// Whether these are the bits of a number from low to high, which are positive.
fn lw_is_betweenf(bits: u32, low: f32, high: f32) -> bool {
  return bits - bitcast<u32>(low) <= bitcast<u32>(high) - bitcast<u32>(low);
}

// The same for the size of x. Doubling the bits drops the sign.
fn lw_size_is_betweenf(x: f32, low: f32, high: f32) -> bool {
  let least = 2u * bitcast<u32>(low);
  return 2u * bitcast<u32>(x) - least <= 2u * bitcast<u32>(high) - least;
}

// Whether these are the bits of a positive normal number.
fn lw_is_ordinaryf(bits: u32) -> bool {
  return bits - lw_least_normalf < lw_infinityf - lw_least_normalf;
}

// Whether these are the bits of a positive subnormal number.
fn lw_is_subnormalf(bits: u32) -> bool { return bits - 1u < lw_least_normalf - 1u; }

// The bits that a positive subnormal would have if exponent fields could be negative.
fn lw_normalizef(bits: u32) -> u32 { return bitcast<u32>(f32(bits)) - (149u << 23u); }

// value 2^count.
struct lw_scaledf { value: f32, count: i32 }

// The size of a finite x other than 0, with a value from 1 to 2.
fn lw_splitf(x: f32) -> lw_scaledf {
  let size = lw_float_magnitude(x);
  let bits = select(size, lw_normalizef(size), size < lw_least_normalf);
  return lw_scaledf(bitcast<f32>((bits & 0x007fffffu) | lw_onef), (bitcast<i32>(bits) >> 23u) - 127);
}

// x 2^k to nearest, for a positive normal x and |k| < 2^30. It may be subnormal or infinite.
fn lw_scalef(x: f32, k: i32) -> f32 {
  let bits = bitcast<u32>(x);
  let field = i32(bits >> 23u) + k;
  let significand = lw_significandf(bits);
  let shift = u32(clamp(1 - field, 1, 25));
  let to_even = (1u << (shift - 1u)) - 1u + ((significand >> shift) & 1u);
  let subnormal = (significand + to_even) >> shift;
  let normal = select(bits + (u32(k) << 23u), lw_infinityf, field > 254);
  return bitcast<f32>(select(normal, subnormal, field < 1));
}
`;
