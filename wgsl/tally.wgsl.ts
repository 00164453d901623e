import type { Module } from "./template.ts";

/**
 * A bin of a tally is an integer of `SUM_WORDS` words, low first and in two's complement, that counts
 * units of 2^`UNIT_POWER`. It has room for 2^74 of the largest weights. One more word marks NaN.
 */
export const SUM_WORDS = 11;
export const BIN_WORDS = SUM_WORDS + 1;
export const UNIT_POWER = -149;

/**
 * A weight as the words that it adds to a bin.
 *
 * Method:  the significand, shifted to its place. A double's bits below the unit round to nearest.
 * Domain:  below 2^128 in size. Any other weight, or NaN, is not fit.
 * Error:   none for an f32, and at most 2^-150 for a double.
 */
export const tally: Module = () => `
// The size is words times 2^(32 place) units.
struct lw_weight { words: vec3u, place: u32, is_negative: bool, is_fit: bool }

fn lw_shifted_words(significand: vec2u, position: u32) -> vec3u {
  let shift = position & 31u;
  let spilt = (significand >> vec2u(1u)) >> vec2u(31u - shift);
  return vec3u(significand.x << shift, (significand.y << shift) | spilt.x, spilt.y);
}

fn lw_weight_of_f32(x: f32) -> lw_weight {
  let size = lw_float_magnitude(x);
  let position = max(size >> 23u, 1u) - 1u;
  let words = lw_shifted_words(vec2u(size - (position << 23u), 0u), position);
  return lw_weight(words, position >> 5u, signbitf(x), isfinitef(x));
}

fn lw_weight_of_double(x: double) -> lw_weight {
  let field = lw_double_field(x);
  let position = i32(field) - ${1075 + UNIT_POWER};
  var significand = vec2u(x.bits.x, (x.bits.y & 0xfffffu) | 0x100000u);
  if (position < 0) {
    let count = u32(min(-position, 60));
    let below_half = lw_sub64(lw_shl64(vec2u(1u, 0u), count - 1u), vec2u(1u, 0u));
    let is_odd = lw_shr64(significand, count) & vec2u(1u, 0u);
    significand = lw_shr64(lw_add64(lw_add64(significand, below_half), is_odd), count);
  }
  let above = u32(max(position, 0));
  return lw_weight(lw_shifted_words(significand, above), above >> 5u, dsignbit(x), field < 1023u + 128u);
}
`;
