import { f32, words } from "../../../constants.ts";
import type { Module } from "../../../template.ts";
import { COS, HALF_PI, PI, SIN } from "../coefficients.ts";
import { realConstant as real, scaled } from "./constants.ts";
import { fixedPolynomial, resultPoint } from "./polynomial.ts";

const SERIES = { coefficients: SIN, alternative: COS, reach: 0.62 };

/** pi / 2 with its point at 84. Its low 21 bits times a count below 2^10 fit an i32. */
const QUARTER_TURN = (scaled(HALF_PI, 100) + 2n ** 15n) >> 16n;

/** The kernels of sine and cosine in integer code. Below 1024, pi / 2 is subtracted in two parts. */
export const trig: Module = () => `
${fixedPolynomial("lw_trig_series", SERIES)}

// For a finite x >= 0.
fn lw_reduce_radians(x: double) -> lw_angle {
  if (x.bits.y < 0x3fe00000u) { return lw_angle(lw_real_of(x), 0u); }
  // Modulo 2, with the point at 63 and 21 more bits in trailing. The error is below 2^-75.
  let k = u32(lw_rough_float(x) * ${f32(2 / Math.PI)} + 0.5);
  let fixed = lw_shl64(lw_double_significand(x), (lw_double_field(x) - 1012u) & 31u);
  let trailing = i32(k) * -${QUARTER_TURN % 2n ** 21n};
  let leading = lw_sub64(fixed, lw_mul64(vec2u(k, 0u), ${words(QUARTER_TURN >> 21n)}));
  let rest = vec3u(u32(trailing) << 11u, lw_add64(leading, lw_widen(trailing >> 21u)));
  let size = rest ^ vec3u(u32(i32(rest.z) >> 31u));
  let zeros = countLeadingZeros(size.z);
  if ((x.bits.y < 0x40900000u) & (zeros <= 14u)) {
    let top = (size.yz << vec2u(zeros)) | (size.xy >> vec2u(32u - zeros));
    return lw_angle(lw_real(top, -i32(zeros), rest.z & lw_sign_bit), k);
  }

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

// These take |r| <= pi / 4.
fn lw_wide_sine_or_cosine(r: lw_wide, is_cosine: bool) -> lw_wide {
  let fixed = lw_real_to_fixed(lw_real(r.significand, r.exponent, 0u), 63);
  let series = lw_trig_series(lw_shl64(lw_fixed_mul(fixed, fixed), 1u), is_cosine);
  var result = lw_real_of_fixed(series, ${resultPoint(SERIES)});
  if (!is_cosine) { result = lw_real_mul(result, r); }
  return result;
}

fn lw_sine_or_cosine(r: lw_wide, is_cosine: bool) -> double {
  return lw_real_round(lw_wide_sine_or_cosine(r, is_cosine));
}

fn lw_wide_sine_and_cosine(r: lw_wide) -> lw_wide_point {
  return lw_wide_point(lw_wide_sine_or_cosine(r, false), lw_wide_sine_or_cosine(r, true));
}
`;
