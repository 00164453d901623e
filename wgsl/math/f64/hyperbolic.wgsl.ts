import { oddNearZero, type SharedModule, sizeReaches } from "./backend.ts";
import { ASINH_NEAR, COSH, SINH, SINH_NEAR, TANH_NEAR } from "./elementary_coefficients.ts";

/** Below this size, each of the odd functions rounds to its argument. */
const IS_SIZEABLE = sizeReaches("x", 2 ** -27);

/**
 * dsinh, dcosh and dtanh, and their inverses.
 *
 * Method:  with |x| = k ln 2 + r, the first two are sums of cosh r and sinh r times 2^k +- 2^-k.
 *          tanh x is expm1(2x) / (expm1(2x) + 2). The inverses are log(1 + f) for a wide f.
 *          Near 0, native code takes an odd polynomial for dsinh, dtanh and dasinh.
 * Domain:  every double, with C99's special cases.
 * Error:   0.80 ulp (dsinh), 0.76 (dcosh), 0.57 (dtanh), 0.57 (dasinh), 0.57 (dacosh) and 0.56
 *          (datanh), over 2^20 inputs on an H200.
 */
export const hyperbolic: SharedModule = ({ polynomial, shortcut }) => `
${polynomial("lw_sinh_series", SINH, 0.121)}
${polynomial("lw_cosh_series", COSH, 0.121)}

// Half of e^|x| and e^-|x|, the second with this sign.
fn lw_hyperbolic(x: double, sign: u32) -> double {
  let reduced = lw_exp_rest(lw_real_of(dabs(x)));
  let r = lw_wide_real(reduced.value);
  let z = real(r * r);
  let mirror = lw_real_power_of_two(-2 * clamp(reduced.count, 0, 60), sign);
  let of_cosh = lw_ordered_sum(real(1), mirror);
  let of_sinh = real(1 - mirror);
  let curve = real(lw_wide_head(of_cosh) * lw_cosh_series(z) + of_sinh * r * lw_sinh_series(z));
  let sum = lw_wide_nudge(lw_wide_fma(of_sinh, reduced.value, of_cosh), real(z * curve));
  return lw_exp_result(dabs(x), lw_scaled_double(lw_wide_round(sum), reduced.count - 1), 708.0);
}

${shortcut(polynomial("lw_sinh_near", SINH_NEAR, 1))}

fn dsinh(x: double) -> double {
  ${shortcut(oddNearZero("lw_sinh_near", 1))}
  return lw_double_select(x, dcopysign(lw_hyperbolic(x, lw_sign_bit), x), ${IS_SIZEABLE});
}

fn dcosh(x: double) -> double { return lw_hyperbolic(x, 0u); }

${shortcut(polynomial("lw_tanh_near", TANH_NEAR, 0.25))}

fn dtanh(x: double) -> double {
  ${shortcut(oddNearZero("lw_tanh_near", 0.5))}
  let twice = double(vec2u(x.bits.x, min(dabs(x).bits.y + (1u << 20u), 0x40440000u)));
  let excess = lw_exp_excess(lw_real_of(twice));
  let unit = lw_real_power_of_two(-excess.count, 0u);
  let top = lw_wide_add(lw_ordered_sum(real(1), real(-unit)), excess.value);
  let bottom = lw_wide_tidy(lw_wide_add(lw_ordered_sum(real(1), unit), excess.value));
  let result = dcopysign(lw_wide_round(lw_wide_div(top, bottom)), x);
  return lw_double_select(x, result, ${IS_SIZEABLE} & !disnan(x));
}

// log(1 + f) + aside ln 2, for f >= 0.
fn lw_log1p_of_wide(f: lw_wide, aside: i32) -> double {
  let count = lw_log_count(lw_real_round(real(lw_wide_head(f) + 1)));
  let unit = lw_real_power_of_two(-count, 0u);
  let reduced = lw_wide_add(wide(real(unit - 1)), lw_wide_scale(f, unit));
  return lw_wide_round(lw_log_wide(count + aside, reduced));
}

// Past 2^32, x^2 + 1 and x^2 - 1 are as good as x^2, so the rest of the exponent is set aside.
fn lw_beside_one(x: double) -> lw_scaled_real {
  let aside = max(i32(lw_double_field(x)) - (1023 + 32), 0);
  return lw_scaled_real(lw_real_of(lw_opaque(lw_double_shift(dabs(x), -aside))), aside);
}

${shortcut(polynomial("lw_asinh_near", ASINH_NEAR, 0.25))}

fn dasinh(x: double) -> double {
  ${shortcut(oddNearZero("lw_asinh_near", 0.5))}
  let size = lw_beside_one(x);
  let a = lw_wide_of(size.value);
  let result = lw_log1p_of_wide(lw_wide_add(a, lw_wide_root_excess(wide(a * a))), size.count);
  return lw_double_select(x, dcopysign(result, x), ${IS_SIZEABLE} & disfinite(x));
}

fn dacosh(x: double) -> double {
  let size = lw_beside_one(x);
  let less_one = wide(real(size.value - 1));
  let root = lw_wide_sqrt(lw_wide_mul(less_one, lw_ordered_sum(size.value, real(1))));
  var result = lw_log1p_of_wide(lw_wide_add(root, less_one), size.count);
  let is_one = all(x.bits == lw_double_one.bits);
  if (is_one | (x.bits.y - lw_double_one.bits.y >= 1024u << 20u)) {
    let outside = lw_double_select(lw_double_nan, x, disinf(x) & !dsignbit(x));
    result = lw_double_select(outside, lw_double_zero(0u), is_one);
  }
  return result;
}

fn datanh(x: double) -> double {
  let a = lw_real_of(dabs(x));
  let f = lw_wide_div(wide(real(2 * a)), lw_ordered_sum(real(1), real(-a)));
  var size = lw_double_shift(lw_log1p_of_wide(f, 0), -1);
  if (lw_double_field(x) - (1023u - 27u) >= 27u) {
    size = lw_double_select(x, lw_within_one(x, lw_double_infinity(0u)), ${IS_SIZEABLE});
  }
  return dcopysign(size, x);
}
`;
