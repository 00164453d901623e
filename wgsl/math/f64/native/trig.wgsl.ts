import { f64 } from "../../../constants.ts";
import type { Module } from "../../../template.ts";
import { horner64 } from "../../horner.ts";
import { COS, HALF_PI, PI, SIN } from "../coefficients.ts";

/** The kernels of sine and cosine in f64. Below 2^20, pi / 2 is subtracted in three parts. */
export const trig: Module = () => `
// For |x| < 2^20.
fn lw_reduce_near(x: double) -> lw_angle {
  let value = lw_real_of(x);
  let shifted = fma(value, ${f64(2 / Math.PI)}, lw_integer_shift);
  let k = lw_plus64(shifted, -lw_integer_shift);
  let rest = lw_ordered_sum(fma(k, ${f64(-HALF_PI[0])}, value), k * ${f64(-HALF_PI[1])});
  let low = fma(k, ${f64(-HALF_PI[2])}, rest.low);
  return lw_angle(lw_wide(rest.high, low), lw_double(shifted).bits.x);
}

// For a finite x >= 0.
fn lw_reduce_radians(x: double) -> lw_angle {
  if (x.bits.y >= 0x41300000u) {
    let turn = lw_quarter_turns(x);
    let unit = lw_real_power_of_two(turn.exponent - 63, turn.sign);
    let size = lw_ordered_sum(f64(turn.significand.y) * 0x1p32lf, f64(turn.significand.x));
    let quarter = lw_wide(${f64(PI[0] / 2)}, ${f64(PI[1] / 2)});
    return lw_angle(lw_wide_mul(lw_wide_scale(size, unit), quarter), turn.quadrant);
  }
  return lw_reduce_near(x);
}

// pi x, for 0 <= x < 2^50.
fn lw_reduce_half_turns(x: double) -> lw_angle {
  let value = lw_real_of(x);
  let shifted = fma(value, 2.0lf, lw_integer_shift);
  let rest = fma(lw_plus64(shifted, -lw_integer_shift), -0.5lf, value);
  return lw_angle(lw_wide_mul(lw_wide_of(rest), lw_wide(${
  PI.map(f64)
})), lw_double(shifted).bits.x);
}

// These take |r| <= pi / 4.
fn lw_wide_sine_and_cosine(r: lw_wide) -> lw_wide_point {
  let z = r.high * r.high;
  let minus_half = -0.5lf * r.high;
  let parabola = fma(minus_half, r.high, 1.0lf);
  let lost = fma(minus_half, r.high, lw_plus64(-parabola, 1.0lf));
  let sine = lw_wide(r.high, fma(r.high * z, ${horner64("z", SIN.slice(1))}, r.low * parabola));
  let cosine = lw_wide(parabola, fma(z * z, ${
  horner64("z", COS.slice(2))
}, fma(-r.high, r.low, lost)));
  return lw_wide_point(sine, cosine);
}

fn lw_wide_sine_or_cosine(r: lw_wide, is_cosine: bool) -> lw_wide {
  let both = lw_wide_sine_and_cosine(r);
  return lw_wide_select(both.sine, both.cosine, is_cosine);
}

// Choosing each coefficient would cost as much as the second polynomial.
fn lw_sine_or_cosine(r: lw_wide, is_cosine: bool) -> double {
  let both = lw_sine_and_cosine(r);
  return lw_double_select(both.x, both.y, is_cosine);
}
`;
