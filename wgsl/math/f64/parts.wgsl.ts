import { double } from "../../constants.ts";
import { hasNativeMath, type Module, wgsl } from "../../template.ts";

/**
 * dtrunc, drint, dround, dmodf, dfdim, dremainder, dnextafter, dldexp, dfrexp and dilogb.
 *
 * Method:  mostly integer code. Mesa's software drivers round an f64 wrongly, so only hardware does
 *          that itself. dremainder guesses the quotient if it has a fused multiply-add to prove it
 *          with, and otherwise starts from dfmod.
 * Domain:  every double, with C99's special cases. As in CUDA, dilogb of 0 or NaN is the least i32.
 * Error:   none, or that of one rounding (dfdim, and dldexp of a subnormal result).
 */
export const parts: Module = (target) =>
  wgsl`
fn lw_double_nearest(x: double, ties_away: bool) -> double {
  let exponent = i32(lw_double_field(x)) - 1023;
  let fraction = lw_shr64(vec2u(0xffffffffu, 0xfffffu), u32(clamp(exponent, 0, 52)));
  let is_odd = any((x.bits & lw_add64(fraction, vec2u(1u, 0u))) != vec2u(0u));
  let bias = lw_add64(lw_shr64(fraction, 1u), vec2u(u32(ties_away | is_odd) & fraction.x, 0u));
  let is_one = lw_double_size(x) + u32(ties_away) > 2u * 0x3fe00000u;
  let zero_or_one = vec2u(0u, lw_double_sign(x) | select(0u, lw_double_one.bits.y, is_one));
  return double(select(lw_add64(x.bits, bias) & ~fraction, zero_or_one, exponent < 0));
}

#if ${hasNativeMath(target) && !target.software}
fn dtrunc(x: double) -> double { return dcopysign(lw_double(trunc(lw_native(x))), x); }
fn drint(x: double) -> double { return dcopysign(lw_double(round(lw_native(x))), x); }

// Adding a full half would carry the double below a half up to 1.
fn dround(x: double) -> double {
  return dcopysign(lw_double(trunc(lw_plus64(lw_real_of(dabs(x)), 0x1.fffffffffffffp-2lf))), x);
}
#else
fn dtrunc(x: double) -> double { return lw_double_whole(x, lw_rz); }
fn drint(x: double) -> double { return lw_double_nearest(x, false); }
fn dround(x: double) -> double { return lw_double_nearest(x, true); }
#endif

fn dmodf(x: double) -> double2 {
  let whole = dtrunc(x);
  let is_infinite = (((x.bits.y & ~lw_sign_bit) ^ 0x7ff00000u) | x.bits.x) == 0u;
  let fraction = dsub(x, whole);
  return double2(dcopysign(lw_double_select(fraction, ${double(0)}, is_infinite), x), whole);
}

fn dfdim(x: double, y: double) -> double {
  let difference = dsub(x, y);
#if ${target.subnormalsF64}
  let is_zero = dle(x, y);
#else
  var is_zero = dsignbit(difference);
  if (!disfinite(difference)) { is_zero = dle(x, y); }
#endif
  return lw_double_select(difference, lw_double_zero(0u), is_zero);
}

// For any x and y without their signs.
fn lw_any_dremainder(x: double, y: double) -> double {
  var rest = dfmod(x, dldexp(y, 1));
  if (!disnan(rest) & lw_less64(y.bits, dldexp(rest, 1).bits)) {
    // The second pass has an odd quotient, so a tie goes on to the next.
    for (var count = 0; count < 2; count++) {
      rest = dsub(rest, y);
      if (dsignbit(rest) | lw_less64(dldexp(rest, 1).bits, y.bits)) { break; }
    }
  }
  return lw_double_select(rest, x, disinf(y) & disfinite(x));
}

fn dremainder(x: double, y: double) -> double {
#if ${hasNativeMath(target)}
  let dividend = lw_real_of(dabs(x));
  let divisor = lw_real_of(dabs(y));
  let shifted = fma(dividend, lw_real_inverse(divisor), lw_integer_shift);
  var rest = lw_double(fma(-lw_plus64(shifted, -lw_integer_shift), divisor, dividend));
  let is_nearest = dabs(rest).bits.y + (1u << 20u) < dabs(y).bits.y;
  if (!(is_nearest & lw_double_is_moderate(dabs(x)) & lw_double_is_moderate(dabs(y)))) {
    rest = lw_any_dremainder(dabs(x), dabs(y));
  }
#else
  let rest = lw_any_dremainder(dabs(x), dabs(y));
#endif
  return lw_double_flip(rest, lw_double_sign(x));
}

fn dnextafter(x: double, y: double) -> double {
  // The high words nearly always decide whether the size grows.
  let grows = (y.bits.y > x.bits.y) & ((x.bits.y ^ y.bits.y) < lw_sign_bit);
  var next = double(lw_add64(x.bits, lw_widen(select(-1, 1, grows))));
  if (!(lw_double_is_normal(x) & disfinite(y) & (x.bits.y != y.bits.y))) {
    next = double(lw_add64(x.bits, lw_widen(select(-1, 1, lw_double_precedes(x, y) != dsignbit(x)))));
    next = lw_double_select(next, double(vec2u(1u, lw_double_sign(y))), lw_double_is_zero(x));
    next = lw_double_select(lw_double_select(next, y, deq(x, y)), lw_double_nan, disnan(x) | disnan(y));
  }
  return next;
}

fn dldexp(x: double, count: i32) -> double {
  var result = lw_double_shift(x, count);
  let field = lw_double_field(x);
  if (max(field - 1u, field - 1u + bitcast<u32>(count)) >= 2046u) {
    let parts = lw_double_unpack(x);
    let exponent = parts.exponent + clamp(count, -4096, 4096);
    let rounded = lw_double_round(lw_double_sign(x), exponent, parts.significand);
    result = lw_double_select(rounded, x, lw_double_is_special(x));
  }
  return result;
}

struct lw_frexp_result { fract: double, exp: i32 }

fn lw_dfrexp_parts(x: double) -> lw_frexp_result {
  let fraction = double(vec2u(x.bits.x, (x.bits.y & 0x800fffffu) | 0x3fe00000u));
  var result = lw_frexp_result(fraction, i32(lw_double_field(x)) - 1022);
  if (!lw_double_is_normal(x)) {
    let split = lw_double_split(x);
    result = lw_frexp_result(dcopysign(lw_double_shift(split.value, -1), x), split.count + 1);
    if (lw_double_is_special(x)) { result = lw_frexp_result(x, 0); }
  }
  return result;
}

fn dfrexp(x: double) -> double2 {
  let parts = lw_dfrexp_parts(x);
  return double2(parts.fract, int2double_rn(parts.exp));
}

fn dilogb(x: double) -> i32 {
  var exponent = i32(lw_double_field(x)) - 1023;
  if (!lw_double_is_normal(x)) {
    let limit = select(-0x7fffffff - 1, 0x7fffffff, disinf(x));
    exponent = select(lw_double_split(x).count, limit, lw_double_is_special(x));
  }
  return exponent;
}
`;
