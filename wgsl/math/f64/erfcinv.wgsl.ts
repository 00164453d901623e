import type { SharedModule } from "./backend.ts";
import { ERFCINV_CENTRE, ERFCINV_TAIL, SQRT2 } from "./coefficients.ts";

const [CENTRE_VALUE, ...CENTRE_SLOPE] = ERFCINV_CENTRE;

/**
 * derfcinv(p): the inverse of erfc. dnormcdfinv(p) = -sqrt(2) erfcinv(2p).
 *
 * Method:  from 2^-10 to 2 - 2^-10, (1 - p) times a polynomial in w = -log(p (2 - p)), which is Mike
 *          Giles's form. In the tails, with w = -log(p), sqrt(w) times a polynomial in w^(-1/4).
 * Domain:  p from 0 to 2, or to 1, subnormals included. The ends give infinities, and the rest NaN.
 */
export const erfcinv: SharedModule = ({ real, wide, polynomial }) => `
${polynomial("lw_erfcinv_slope", CENTRE_SLOPE, 3.13)}
${polynomial("lw_erfcinv_tail", ERFCINV_TAIL, 0.216)}

// |erfcinv(p 2^shift)|, for 0 < p 2^shift < 2.
fn lw_erfcinv_size(p: double, shift: i32) -> lw_wide {
  let unit = lw_real_of(lw_power_of_two(shift, 0u));
  let top = lw_real_of(lw_power_of_two(1 - shift, 0u));
  let mirrored = lw_real_round(lw_real_add(top, lw_real_of(dneg(p))));
  let lower = lw_double_select(p, mirrored, lw_is_upper_half(p, shift));
  let is_tail = lower.bits.y < lw_power_of_two(-10 - shift, 0u).bits.y;
  let q = lw_real_scale(lw_real_of(lower), unit);
  let minus_q = lw_real_scale(q, ${real(-1)});
  let product = lw_real_round(lw_real_fma(minus_q, q, lw_real_scale(q, ${real(2)})));

  let reduced = lw_log_reduce(lw_double_select(product, lower, is_tail));
  let logarithm = lw_log_wide(reduced.count + select(0, shift, is_tail), lw_wide_of(reduced.value));
  let w = lw_wide_scale(lw_wide_tidy(logarithm), ${real(-1)});
  if (is_tail) {
    let root = lw_wide_sqrt(w);
    let t = lw_real_add(lw_real_rsqrt(lw_wide_head(root)), ${real(-13 / 32)});
    return lw_wide_fma(lw_erfcinv_tail(t), root, root);
  }
  let t = lw_wide_add(lw_wide_of(${real(-25 / 8)}), w);
  let ratio = lw_wide_fma(lw_erfcinv_slope(lw_wide_head(t)), t, ${wide(CENTRE_VALUE)});
  return lw_wide_mul(lw_wide_add(lw_wide_of(${real(1)}), lw_wide_of(minus_q)), ratio);
}

// p 2^shift > 1.
fn lw_is_upper_half(p: double, shift: i32) -> bool {
  return lw_double_size(p) > lw_double_size(lw_power_of_two(-shift, 0u));
}

// size with a sign, or what the ends of the domain and the numbers beyond it give.
fn lw_finish_inverse(size: lw_wide, is_negative: bool, p: double, shift: i32) -> double {
  let sign = select(0u, lw_sign_bit, is_negative);
  let top = lw_power_of_two(1 - shift, 0u);
  if (lw_double_is_zero(p) | (p.bits.y >= top.bits.y)) {
    let is_end = lw_double_is_zero(p) | all(p.bits == top.bits);
    return lw_double_select(lw_double_nan, lw_double_infinity(sign), is_end);
  }
  return lw_double_flip(dabs(lw_wide_round(size)), sign);
}

fn derfcinv(p: double) -> double {
  return lw_finish_inverse(lw_erfcinv_size(p, 0), lw_is_upper_half(p, 0), p, 0);
}

fn dnormcdfinv(p: double) -> double {
  let size = lw_wide_mul(lw_erfcinv_size(p, 1), ${wide(SQRT2)});
  return lw_finish_inverse(size, dabs(p).bits.y < 0x3fe00000u, p, 1);
}
`;
