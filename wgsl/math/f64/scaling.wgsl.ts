import type { SharedModule } from "./backend.ts";

/** Powers of two, kept apart from the numbers that a backend works in until the last step. */
export const scaling: SharedModule = () => `
// Each is value * 2^count.
struct lw_scaled_real { value: lw_real, count: i32 }
struct lw_scaled_wide { value: lw_wide, count: i32 }
struct lw_scaled_double { value: double, count: i32 }

const lw_double_one = double(vec2u(0u, 0x3ff00000u));

fn lw_wide_round(x: lw_wide) -> double { return lw_real_round(lw_wide_real(x)); }

fn lw_double_flip(x: double, sign: u32) -> double { return double(vec2u(x.bits.x, x.bits.y ^ sign)); }

// The 53 bits of a normal x, as an integer.
fn lw_double_significand(x: double) -> vec2u { return vec2u(x.bits.x, (x.bits.y & 0xfffffu) | 0x100000u); }

fn lw_power_of_two(count: i32, sign: u32) -> double {
  return lw_double_flip(lw_double_shift(lw_double_one, count), sign);
}

// A normal x times 2^count, which may overflow or round to a subnormal.
fn lw_double_scale(x: double, count: i32) -> double {
  let field = i32(lw_double_field(x)) + count;
  if (u32(field - 1) < 2046u) { return lw_double_shift(x, count); }
  let significand = lw_shl64(x.bits, 11u) | vec2u(0u, lw_sign_bit);
  return lw_double_round(lw_double_sign(x), field - 1023, significand);
}

// The size of a finite x other than 0, with a value from 1 to 2.
fn lw_double_split(x: double) -> lw_scaled_double {
  var bits = dabs(x).bits;
  var count = i32(lw_double_field(x)) - 1023;
  if (count == -1023) {
    let shift = (lw_leading_zeros64(bits) - 11u) & 63u;
    bits = lw_shl64(bits, shift);
    count = -1022 - i32(shift);
  }
  return lw_scaled_double(double(vec2u(bits.x, (bits.y & 0xfffffu) | 0x3ff00000u)), count);
}

// x times a factor near 1, where x is too small for a backend's arithmetic.
fn lw_tiny_product(x: double, factor: lw_wide) -> double {
  let split = lw_double_split(x);
  let product = lw_wide_round(lw_wide_mul(lw_wide_of(lw_real_of(lw_opaque(split.value))), factor));
  return lw_double_select(dcopysign(lw_double_scale(product, split.count), x), x, lw_double_is_zero(x));
}
`;
