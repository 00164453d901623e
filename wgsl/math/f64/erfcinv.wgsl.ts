import { type SharedModule, sizeReaches } from "./backend.ts";
import { ERFCINV_CENTRE, ERFCINV_TAIL, LN2_SHORT, SQRT2 } from "./coefficients.ts";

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

// Whether p 2^shift lies outside the centre's range, or is NaN.
fn lw_is_tail(p: double, shift: i32) -> bool {
  return p.bits.y + (u32(shift) << 20u) - 0x3f500000u >= 0x3ffffc00u - 0x3f500000u;
}

// erfcinv(p 2^shift), or its size in the tails.
fn lw_erfcinv_wide(p: double, shift: i32) -> lw_wide {
  let q = lw_real_scale(lw_real_of(p), lw_real_power_of_two(shift, 0u));
  let minus_q = lw_real_scale(q, ${real(-1)});
  let mirrored = lw_real_add(minus_q, ${real(2)});
  var argument = lw_scaled_double(lw_real_round(lw_real_mul(q, mirrored)), 0);
  if (lw_is_tail(p, shift)) {
    let is_upper = p.bits.y >= 0x3fe00000u;
    argument = lw_double_split(lw_double_select(p, lw_real_round(mirrored), is_upper));
    argument.count += select(shift, 0, is_upper);
  }

  // t = w - 25/8, whose leading part is exact.
  let reduced = lw_log_reduce(argument);
  let k = lw_real_of_integer(-reduced.count);
  let leading = lw_real_fma(k, ${real(LN2_SHORT[0])}, ${real(-25 / 8)});
  let rest = lw_real_fma(k, ${real(LN2_SHORT[1])}, lw_real_scale(lw_log_real(reduced.value), ${
  real(-1)
}));
  let t = lw_ordered_sum(leading, rest);
  if (lw_is_tail(p, shift)) {
    let root = lw_wide_sqrt(lw_wide_add(t, lw_wide_of(${real(25 / 8)})));
    let excess = lw_erfcinv_tail(lw_real_add(lw_real_rsqrt(lw_wide_head(root)), ${real(-13 / 32)}));
    return lw_wide_fma(excess, root, root);
  }
  let ratio = lw_wide_fma(lw_erfcinv_slope(lw_wide_head(t)), t, ${wide(CENTRE_VALUE)});
  return lw_wide_mul(lw_ordered_sum(${real(1)}, minus_q), ratio);
}

// Gives a result in the tails its sign. The domain's ends give infinities, and numbers beyond NaN.
fn lw_finish_tail(size: double, is_negative: bool, p: double, top: double) -> double {
  let is_end = lw_double_is_zero(p) | all(p.bits == top.bits);
  let inside = lw_double_select(dabs(size), lw_double_nan, p.bits.y >= top.bits.y);
  return lw_double_flip(lw_double_select(inside, lw_double_infinity(0u), is_end), u32(is_negative) << 31u);
}

fn derfcinv(p: double) -> double {
  let result = lw_wide_round(lw_erfcinv_wide(p, 0));
  if (!lw_is_tail(p, 0)) { return lw_flip_unless_zero(result, 0u); }
  return lw_finish_tail(result, ${sizeReaches("p", 0.5)}, p, lw_power_of_two(1, 0u));
}

fn dnormcdfinv(p: double) -> double {
  let result = lw_wide_round(lw_wide_mul(lw_erfcinv_wide(p, 1), ${wide(SQRT2)}));
  if (!lw_is_tail(p, 1)) { return lw_flip_unless_zero(result, lw_sign_bit); }
  return lw_finish_tail(result, !${sizeReaches("p", 0.5)}, p, lw_double_one);
}
`;
