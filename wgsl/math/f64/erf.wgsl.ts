import { type SharedModule, sizeReaches } from "./backend.ts";
import { ERF_FAR, ERF_NEAR, ERF_SLOPE, ERFC, SQRT2 } from "./coefficients.ts";

/**
 * derf(x), derfc(x) = 1 - erf(x), and dnormcdf(x) = erfc(-x / sqrt 2) / 2.
 *
 * Method:  erfc(a) is e^(-a^2) / (1 + 2a) times a factor from 1 to 1.3, which is one polynomial in
 *          a / (a + 4) (the form is Shepherd and Laframboise's). a^2 is formed exactly. erf is an odd
 *          polynomial below 1, and above it 1 less a short erfc, whose error counts for little there.
 * Domain:  every double, down to subnormal results.
 * Error:   0.95 ulp (derf), 1.28 ulp (derfc) and 1.37 ulp (dnormcdf), over 2^20 inputs on an H100.
 */
export const erf: SharedModule = ({ real, wide, polynomial }) => `
${polynomial("lw_erf_near", ERF_NEAR.slice(1), 1)}
${polynomial("lw_erf_far", ERF_FAR, 5 / 9)}
${polynomial("lw_erfc_factor", ERFC, 7 / 8)}

fn derf(x: double) -> double {
  if (!${sizeReaches("x", 2 ** -500)}) { return lw_tiny_product(x, ${wide(ERF_SLOPE)}); }
  if ${sizeReaches("x", 6)} { return lw_double_select(dcopysign(lw_double_one, x), x, disnan(x)); }
  let a = lw_real_of(dabs(x));
  let square = lw_real_mul(a, a);
  if (!${sizeReaches("x", 1)}) {
    let excess = lw_real_fma(lw_erf_near(square), square, ${real(ERF_NEAR[0])});
    return dcopysign(lw_real_round(lw_real_fma(a, excess, a)), x);
  }
  let t = lw_real_mul(lw_real_add(a, ${real(-1)}), lw_real_inverse(lw_real_add(a, ${real(3)})));
  let bell = lw_exp_real(lw_real_scale(square, ${real(-1)}));
  let minus_bell = lw_real_scale(bell.value, lw_real_power_of_two(bell.count, lw_sign_bit));
  return dcopysign(lw_real_round(lw_real_fma(minus_bell, lw_erf_far(t), ${real(1)})), x);
}

// erfc(a) for a from 0 to 27.3, given 2a, and -a^2 as a product.
fn lw_erfc_of_size(twice: lw_wide, first: lw_real, second: lw_real) -> lw_scaled_real {
  let one = lw_wide_of(${real(1)});
  let head = lw_wide_head(twice);
  let v = lw_real_mul(head, lw_real_inverse(lw_real_fma(head, ${real(0.5)}, ${real(4)})));
  let factor = lw_wide_fma(lw_erfc_factor(lw_real_add(v, ${real(-7 / 8)})), lw_wide_of(v), one);
  let bell = lw_exp_of_product(first, second, ${real(0)});
  return lw_scaled_real(lw_wide_mul_real(bell.value, lw_wide_div(factor, lw_wide_add(one, twice))), bell.count);
}

// erfc(a) or erfc(-a), times 2^shift, from erfc(a), which must stay a normal number.
fn lw_finish_erfc(tail: lw_scaled_real, is_negative: bool, shift: i32) -> double {
  let factor = lw_real_power_of_two(tail.count + shift, u32(is_negative) << 31u);
  let whole = lw_double_select(lw_double_zero(0u), lw_power_of_two(1 + shift, 0u), is_negative);
  return lw_real_round(lw_real_fma(tail.value, factor, lw_real_of(whole)));
}

// The same where it may be subnormal or is lost altogether, and for NaN.
fn lw_far_erfc(tail: lw_scaled_real, is_lost: bool, x: double, is_negative: bool, shift: i32) -> double {
  if (disnan(x)) { return x; }
  if (is_negative) { return lw_power_of_two(1 + shift, 0u); }
  if (is_lost) { return lw_double_zero(0u); }
  return lw_double_scale(lw_real_round(tail.value), tail.count + shift);
}

fn derfc(x: double) -> double {
  let a = lw_real_of(lw_opaque(dabs(x)));
  let tail = lw_erfc_of_size(lw_wide_of(lw_real_scale(a, ${real(2)})), a, lw_real_scale(a, ${
  real(-1)
}));
  if ${sizeReaches("x", 26)} { return lw_far_erfc(tail, ${
  sizeReaches("x", 27.25)
}, x, dsignbit(x), 0); }
  return lw_finish_erfc(tail, dsignbit(x), 0);
}

fn dnormcdf(x: double) -> double {
  let size = lw_real_of(lw_opaque(dabs(x)));
  let twice = lw_wide_mul(lw_wide_of(size), ${wide(SQRT2)});
  let tail = lw_erfc_of_size(twice, size, lw_real_scale(size, ${real(-0.5)}));
  if ${sizeReaches("x", 37)} { return lw_far_erfc(tail, ${
  sizeReaches("x", 38.5)
}, x, !dsignbit(x), -1); }
  return lw_finish_erfc(tail, !dsignbit(x), -1);
}
`;
