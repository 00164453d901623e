import type { Module } from "../../../template.ts";
import { COS, PI, SIN } from "../coefficients.ts";
import { realConstant as real } from "./constants.ts";
import { fixedPolynomial, resultPoint } from "./polynomial.ts";

const SERIES = { coefficients: SIN, alternative: COS, reach: 0.62 };

/** The kernels of sine and cosine in integer code. */
export const trig: Module = () => `
${fixedPolynomial("lw_trig_series", SERIES)}

// For a finite x >= 0.
fn lw_reduce_radians(x: double) -> lw_angle {
  if (x.bits.y < 0x3fe00000u) { return lw_angle(lw_real_of(x), 0u); }
  let turn = lw_quarter_turns(x);
  let half_turns = lw_real(turn.significand, turn.exponent - 1, turn.sign);
  return lw_angle(lw_real_mul(half_turns, ${real(PI)}), turn.quadrant);
}

// pi x, for 0 <= x < 2^50.
fn lw_reduce_half_turns(x: double) -> lw_angle {
  let k = lw_double_whole_size(lw_double_shift(x, 1), lw_rn);
  let rest = lw_real_add(lw_real_of(x), lw_real_of_fixed(lw_sub64(vec2u(0u), k), 1));
  return lw_angle(lw_real_mul(rest, ${real(PI)}), k.x);
}

// These two take |r| <= pi / 4.
fn lw_sine_or_cosine(r: lw_wide, is_cosine: bool) -> double {
  let fixed = lw_real_to_fixed(lw_real(r.significand, r.exponent, 0u), 63);
  let series = lw_trig_series(lw_shl64(lw_fixed_mul(fixed, fixed), 1u), is_cosine);
  var result = lw_real_of_fixed(series, ${resultPoint(SERIES)});
  if (!is_cosine) { result = lw_real_mul(result, r); }
  return lw_real_round(result);
}

fn lw_sine_and_cosine(r: lw_wide) -> double2 {
  return double2(lw_sine_or_cosine(r, false), lw_sine_or_cosine(r, true));
}
`;
