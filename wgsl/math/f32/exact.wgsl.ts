import type { Module } from "../../template.ts";

/**
 * truncf, rintf, roundf, modff, fdimf, remainderf, nextafterf, ldexpf, frexpf and ilogbf.
 *
 * Method:  the builtins round sizes, and the bits give signs. remainderf guesses the quotient, and
 *          keeps the guess if the remainder proves it; otherwise it starts from fmodf.
 * Domain:  every f32, with C99's special cases. As in CUDA, ilogbf of 0 or NaN is the least i32.
 * Error:   none, or that of one rounding (fdimf, and ldexpf of a subnormal result).
 */
export const exact: Module = () => `
fn truncf(x: f32) -> f32 { return copysignf(trunc(x), x); }
fn rintf(x: f32) -> f32 { return copysignf(round(x), x); }

// Adding a full half would carry the float below a half up to 1.
fn roundf(x: f32) -> f32 { return copysignf(trunc(lw_plusf(abs(lw_keepf(x)), 0x1.fffffep-2f)), x); }

fn modff(x: f32) -> vec2f {
  let whole = truncf(x);
  let fraction = select(copysignf(lw_plusf(-whole, lw_keepf(x)), x), x, lw_float_magnitude(x) < lw_onef);
  return vec2f(select(fraction, bitcast<f32>(lw_float_sign(x)), isinff(x)), whole);
}

fn fdimf(x: f32, y: f32) -> f32 {
  let difference = lw_plusf(lw_keepf(x), -lw_keepf(y));
  var result = max(difference, 0.0);
  if (!lw_size_is_betweenf(difference, 0x1p-100f, 0x1p127f)) {
    result = select(fsub_rn(x, y), 0.0, lw_float_le(x, y));
  }
  return result;
}

// For any x and y without their signs.
fn lw_remainder_anyf(x: f32, y: f32) -> f32 {
  var rest = lw_fmod_anyf(x, fadd_rn(y, y));
  if (lw_float_gt(fadd_rn(rest, rest), y)) {
    rest = fsub_rn(rest, y);
    // The quotient is now odd, so a tie goes on to the next.
    if (lw_float_ge(fadd_rn(rest, rest), y)) { rest = fsub_rn(rest, y); }
  }
  return select(rest, x, isinff(y) & isfinitef(x));
}

fn remainderf(x: f32, y: f32) -> f32 {
  let dividend = fabsf(lw_keepf(x));
  let divisor = fabsf(lw_fence(y));
  var rest = lw_fused(-round(dividend * lw_reciprocalf(divisor)), divisor, dividend);
  let is_moderate = lw_float_is_moderate(bitcast<u32>(dividend)) & lw_float_is_moderate(bitcast<u32>(divisor));
  if (!(is_moderate & (abs(rest) < 0.5 * divisor))) { rest = lw_remainder_anyf(dividend, divisor); }
  return lw_signed_likef(rest, x);
}

fn nextafterf(x: f32, y: f32) -> f32 {
  let start = lw_float_rank(lw_fence(x));
  let end = lw_float_rank(lw_fence(y));
  let stepped = bitcast<u32>(x) + select(0xffffffffu, 1u, (start < end) != signbitf(x));
  let next = select(select(stepped, lw_float_sign(y) | 1u, start == 0), bitcast<u32>(y), start == end);
  return bitcast<f32>(select(next, lw_nanf, isnanf(x) | isnanf(y)));
}

fn ldexpf(x: f32, count: i32) -> f32 {
  var result = bitcast<f32>(bitcast<u32>(x) + (bitcast<u32>(count) << 23u));
  let field = lw_float_magnitude(x) >> 23u;
  if (max(field - 1u, field - 1u + bitcast<u32>(count)) >= 254u) {
    let split = lw_splitf(x);
    let size = lw_scalef(split.value, split.count + clamp(count, -512, 512));
    result = select(lw_signed_likef(size, x), x, lw_float_is_special(lw_fence(x)));
  }
  return result;
}

fn frexpf(x: f32) -> vec2f {
  let fraction = bitcast<f32>((bitcast<u32>(x) & 0x807fffffu) | bitcast<u32>(0.5f));
  var result = vec2f(fraction, f32(i32(lw_float_magnitude(x) >> 23u) - 126));
  if (!lw_float_is_normal(x)) {
    let split = lw_splitf(x);
    let parts = vec2f(lw_signed_likef(0.5 * split.value, x), f32(split.count + 1));
    result = select(parts, vec2f(x, 0.0), lw_float_is_special(lw_fence(x)));
  }
  return result;
}

fn ilogbf(x: f32) -> i32 {
  var exponent = i32(lw_float_magnitude(x) >> 23u) - 127;
  if (!lw_float_is_normal(x)) {
    let limit = select(-0x7fffffff - 1, 0x7fffffff, isinff(x));
    exponent = select(lw_splitf(x).count, limit, lw_float_is_special(lw_fence(x)));
  }
  return exponent;
}
`;
