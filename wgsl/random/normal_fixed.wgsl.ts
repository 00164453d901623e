import { words } from "../constants.ts";
import { LN2 } from "../math/f64/coefficients.ts";
import { scaled } from "../math/f64/fixed/constants.ts";
import { fixedPolynomial, resultPoint } from "../math/f64/fixed/polynomial.ts";
import { COSINE_F64, SINE_F64 } from "./coefficients.ts";

// The square of a half turn's fraction has its point at 64, where a product leaves it.
const SINE = { coefficients: SINE_F64, reach: 0.25 };
const COSINE = { coefficients: COSINE_F64, reach: 0.25 };

/** The highest point at which -log 2^-54 fits. */
const LOG_POINT = 57;

/**
 * Box and Muller's transform for devices without a fused f64. It stays in fixed point from the
 * uniforms to the last product, so nothing is packed or rounded on the way.
 */
export const fixedBoxMuller = (): string => `
${fixedPolynomial("lw_sine_over_turn", SINE)}
${fixedPolynomial("lw_cosine_of_turn", COSINE)}

// sqrt(-2 log u).
fn lw_fixed_radius(u: double) -> lw_real {
  let count = lw_log_count(u);
  let is_below_one = (lw_double_shift(u, -count).bits.y & 0x100000u) == 0u;
  // u = (1 + f) 2^count. Modulo 1, f is the significand's fraction, halved if that is below one.
  let f = select(lw_shl64(u.bits, 12u), lw_shl64(u.bits, 11u) | vec2u(0u, lw_sign_bit), is_below_one);
  // Next to 1 the logarithm is tiny, and keeps its precision only if it is scaled up first.
  let minus_f = lw_sub64(vec2u(0u), f);
  let lift = select(0u, lw_leading_zeros64(minus_f) - 1u, count == 0);
  let product = lw_fixed_mul(lw_shl64(minus_f, lift), lw_log_ratio(f));
  let drop = u32(lw_log_ratio_point - ${LOG_POINT});
  let rest = vec2u(lw_shr64(product, drop).x, u32(i32(product.y) >> drop));
  let whole = lw_mul64(vec2u(u32(-count), 0u), ${words(scaled(LN2, LOG_POINT))});
  return lw_wide_sqrt(lw_real_of_fixed(lw_add64(whole, rest), ${LOG_POINT - 1} + i32(lift)));
}

fn lw_box_muller_double(u: double, turn: double) -> double2 {
  // t is what is left after the nearest whole number of half turns; an odd number flips both signs.
  let half_turns = lw_shr64(lw_real_of(turn).significand, 1023u - lw_double_field(turn));
  let t = lw_shl64(half_turns, 2u);
  var radius = lw_fixed_radius(u);
  radius.sign = ((half_turns.y << 1u) ^ t.y) & lw_sign_bit;
  let square = lw_fixed_mul(t, t);
  let sine = lw_real_of_fixed(lw_fixed_mul(t, lw_sine_over_turn(square)), ${resultPoint(SINE)});
  let cosine = lw_real_of_fixed(lw_cosine_of_turn(square), ${resultPoint(COSINE)});
  return double2(lw_real_round(lw_real_mul(radius, sine)), lw_real_round(lw_real_mul(radius, cosine)));
}
`;
