import { type SharedModule, sizeReaches } from "./backend.ts";
import { PI } from "./coefficients.ts";

/** WGSL for "x is outside the reach of `lw_reduce_near`, or as good as its own sine". */
export const IS_TINY_OR_HUGE = "2u * x.bits.y - ((1023u - 27u) << 21u) >= ((27u + 20u) << 21u)";

/**
 * dsin(x) and dcos(x), in radians. dsincospi(x): sin(pi x) in x and cos(pi x) in y.
 *
 * Method:  subtract the nearest multiple of pi / 2 in wide precision, then a polynomial for the
 *          sine or cosine of what is left.
 * Domain:  every double. As in IEEE 754, sin(pi n) is a zero of n's sign, and cos(pi (n + 1/2)) +0.
 * Error:   0.71 ulp (dsin, dcos), over 2^20 inputs on an H100. dsincospi shares their kernel.
 */
export const trig: SharedModule = ({ wide, usually }) => `
// quadrant quarter turns, modulo 4, and rest radians more.
struct lw_angle { rest: lw_wide, quadrant: u32 }

struct lw_wide_point { sine: lw_wide, cosine: lw_wide }

fn lw_sine_and_cosine(r: lw_wide) -> double2 {
  let both = lw_wide_sine_and_cosine(r);
  return double2(lw_wide_round(both.sine), lw_wide_round(both.cosine));
}

// The sine of the angle plus some quarter turns.
fn lw_sine_of_angle(angle: lw_angle, quarters: u32) -> double {
  let quadrant = angle.quadrant + quarters;
  return lw_double_flip(lw_sine_or_cosine(angle.rest, (quadrant & 1u) == 1u), (quadrant & 2u) << 30u);
}

// The sine of |x| plus some quarter turns.
fn lw_turned_sine(x: double, quarters: u32) -> double {
  return lw_double_select(lw_double_nan, lw_sine_of_angle(lw_reduce_radians(dabs(x)), quarters), disfinite(x));
}

fn lw_any_dsin(x: double) -> double {
  if (!${sizeReaches("x", 2 ** -27)}) { return x; }
  return lw_double_flip(lw_turned_sine(x, 0u), lw_double_sign(x));
}

fn dsin(x: double) -> double {
  ${usually("lw_sine_of_angle(lw_reduce_near(x), 0u)", IS_TINY_OR_HUGE, "lw_any_dsin(x)")}
}

fn dcos(x: double) -> double {
  ${
  usually(
    "lw_sine_of_angle(lw_reduce_near(x), 1u)",
    sizeReaches("x", 2 ** 20),
    "lw_turned_sine(x, 1u)",
  )
}
}

// x with its sign flipped by bit 31 of flip, except that a zero is +0.
fn lw_flip_unless_zero(x: double, flip: u32) -> double {
  let high = select(x.bits.y ^ (flip & lw_sign_bit), 0u, (x.bits.y << 1u) == 0u);
  return double(vec2u(x.bits.x, high));
}

fn dsincospi(x: double) -> double2 {
  var size = dabs(x);
  let field = lw_double_field(x);
  if (field - (1023u - 500u) >= 500u + 50u) {
    if (field < 1023u) { return double2(lw_tiny_product(x, ${wide(PI)}), lw_double_one); }
    if (field == 2047u) { return double2(lw_double_nan, lw_double_nan); }
    // Only the last three bits are below 2. Adding 2 changes nothing, and keeps clear of zero.
    let quarters = (x.bits.x << min(field - (1023u + 50u), 3u)) & 7u;
    size = double(vec2u(0u, 0x40000000u | (quarters << 17u)));
  }
  let angle = lw_reduce_half_turns(size);
  let pair = lw_sine_and_cosine(angle.rest);
  let swaps = (angle.quadrant & 1u) == 1u;
  let sine = lw_flip_unless_zero(lw_double_select(pair.x, pair.y, swaps), angle.quadrant << 30u);
  let cosine = lw_flip_unless_zero(lw_double_select(pair.y, pair.x, swaps), (angle.quadrant + 1u) << 30u);
  return double2(lw_double_flip(sine, lw_double_sign(x)), cosine);
}
`;
