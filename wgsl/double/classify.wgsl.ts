import { type Module, wgsl } from "../template.ts";

/** By type, the routine that settles a NaN, whose bits depend on the driver and the operands' order. */
export const ONE_NAN: Readonly<Record<string, string>> = {
  f32: "lw_float_one_nan",
  f64: "lw_double_one_nan",
};

/**
 * Signs and classes of floats. They work on the bits, because drivers flush subnormals even in a
 * negation and say that NaN equals itself. All are exact; sign changes keep a NaN's payload.
 */
export const classify: Module = () =>
  wgsl`
const lw_double_nan = double(vec2u(0u, 0x7ff80000u));

fn lw_float_sign(x: f32) -> u32 { return bitcast<u32>(x) & lw_sign_bit; }
fn lw_float_magnitude(x: f32) -> u32 { return bitcast<u32>(x) & 0x7fffffffu; }
fn lw_float_is_normal(x: f32) -> bool { return (bitcast<u32>(x) << 1u) - 0x01000000u < 0xfe000000u; }
fn lw_float_negate(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ lw_sign_bit); }

// Zero, infinite or NaN.
fn lw_float_is_special(x: f32) -> bool { return lw_float_magnitude(x) - 1u >= 0x7f7fffffu; }

// x, or a normal number of the same sign in place of a subnormal, which a driver might take for zero.
fn lw_float_stand_in(x: f32) -> f32 {
  let is_subnormal = lw_float_magnitude(x) - 1u < 0x007fffffu;
  return bitcast<f32>(bitcast<u32>(x) | select(0u, 0x00800000u, is_subnormal));
}

fn isnanf(x: f32) -> bool { return lw_float_magnitude(x) > 0x7f800000u; }
fn isinff(x: f32) -> bool { return lw_float_magnitude(x) == 0x7f800000u; }
fn isfinitef(x: f32) -> bool { return lw_float_magnitude(x) < 0x7f800000u; }
fn signbitf(x: f32) -> bool { return lw_float_sign(x) != 0u; }
fn fabsf(x: f32) -> f32 { return bitcast<f32>(lw_float_magnitude(x)); }
fn copysignf(x: f32, y: f32) -> f32 { return bitcast<f32>(lw_float_magnitude(x) | lw_float_sign(y)); }

fn lw_double_sign(x: double) -> u32 { return x.bits.y & lw_sign_bit; }
fn lw_double_field(x: double) -> u32 { return (x.bits.y >> 20u) & 0x7ffu; }
fn lw_double_is_normal(x: double) -> bool { return (x.bits.y << 1u) - 0x00200000u < 0xffc00000u; }
fn lw_double_zero(sign: u32) -> double { return double(vec2u(0u, sign)); }
fn lw_double_infinity(sign: u32) -> double { return double(vec2u(0u, sign | 0x7ff00000u)); }

// One word that orders |x| against any double whose low word is zero: twice that double's high word.
fn lw_double_size(x: double) -> u32 { return (x.bits.y << 1u) | min(x.bits.x, 1u); }
fn lw_double_is_zero(x: double) -> bool { return ((x.bits.y << 1u) | x.bits.x) == 0u; }
fn lw_double_is_special(x: double) -> bool { return lw_double_size(x) - 1u >= 0xffdfffffu; }

fn disnan(x: double) -> bool { return lw_double_size(x) > 0xffe00000u; }
fn disinf(x: double) -> bool { return lw_double_size(x) == 0xffe00000u; }
fn disfinite(x: double) -> bool { return (x.bits.y << 1u) < 0xffe00000u; }
fn dsignbit(x: double) -> bool { return lw_double_sign(x) != 0u; }
fn dabs(x: double) -> double { return double(vec2u(x.bits.x, x.bits.y & 0x7fffffffu)); }
fn dneg(x: double) -> double { return double(vec2u(x.bits.x, x.bits.y ^ lw_sign_bit)); }

fn dcopysign(x: double, y: double) -> double {
  return double(vec2u(x.bits.x, (x.bits.y & 0x7fffffffu) | lw_double_sign(y)));
}

// Drivers disagree on a NaN's sign and payload, so calls on arrays return just this one.
fn lw_float_one_nan(x: f32) -> f32 {
  return bitcast<f32>(select(bitcast<u32>(x), 0x7fc00000u, isnanf(x)));
}

fn lw_double_one_nan(x: double) -> double { return lw_double_select(x, lw_double_nan, disnan(x)); }

fn lw_double_select(if_false: double, if_true: double, condition: bool) -> double {
  return double(select(if_false.bits, if_true.bits, condition));
}
`;
