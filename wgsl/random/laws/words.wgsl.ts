import { f32 } from "../../constants.ts";
import { LOG } from "../../math/f32/coefficients.ts";
import { horner } from "../../math/horner.ts";
import { type Module, wgsl } from "../../template.ts";
import { inBothWidths } from "./widths.ts";

/**
 * What every law is made from: uniforms, exponentials and normals of random words.
 *
 * Method:  a word stands for the middle of its cell of (0, 1), of 2^32 in f32 and 2^53 in f64. The
 *          nearer end is measured directly, so both tails are as fine as the cells.
 * Domain:  every word. Nothing here is 0, infinite or subnormal.
 * Error:   the exponential is within 3e-6 (f32) and 1e-14 (f64) of itself, on 4096 points that
 *          reach both ends.
 */
export const lawWords: Module = (target) =>
  wgsl`
// For a formula's product with a power of two or its negative, which never leaves the normal range.
fn lw_law_scale(x: double, factor: double) -> double {
  let step = select(0u, (factor.bits.y & ~lw_sign_bit) - 0x3ff00000u, lw_double_is_normal(x));
  return double(vec2u(x.bits.x, (x.bits.y + step) ^ (factor.bits.y & lw_sign_bit)));
}

fn lw_law_fma(a: double, b: double, c: double) -> double {
  return ${
    target.f64 && !target.fusedF64 && !target.reproducible ? "dadd(dmul(a, b), c)" : "dfma(a, b, c)"
  };
}

fn lw_first_word_f32(words: vec4u) -> u32 { return words.x; }
fn lw_first_word_f64(words: vec4u) -> vec2u { return words.xy; }
fn lw_second_word_f32(words: vec4u) -> u32 { return words.z; }
fn lw_second_word_f64(words: vec4u) -> vec2u { return words.zw; }

fn lw_is_upper_f32(word: u32) -> bool { return word >= lw_sign_bit; }
fn lw_is_upper_f64(word: vec2u) -> bool { return word.y >= lw_sign_bit; }

fn lw_unit_f32(word: u32) -> f32 { return lw_uniform(word); }
fn lw_unit_f64(word: vec2u) -> double { return lw_uniform_of_long(word); }

// -log(1 - u). Next to u = 0 the reduced argument is -u itself.
fn lw_exponential_f32(word: u32) -> f32 {
  let rest = bitcast<u32>(lw_uniform(~word));
  let exponent = lw_log_exponentf(rest, ${f32(2 / 3)});
  let f = select(bitcast<f32>(rest - exponent) - 1.0, -lw_uniform(word), exponent == 0u);
  let log_significand = fma(f * f, fma(f, ${horner("f", LOG)}, -0.5), f);
  return fma(f32(bitcast<i32>(exponent)), ${f32(-Math.LN2 * 2 ** -23)}, -log_significand);
}

// Below 1/2, u is an odd multiple of 2^-54. So 1 - u is the exact 1 - u + 2^-54, less that.
fn lw_exponential_f64(word: vec2u) -> double {
  let cells = lw_top_53_bits(~word);
  let is_upper = lw_is_upper_f64(word);
  let rest = lw_over_power_of_two(lw_add64(lw_shl64(cells, 1u), vec2u(2u - u32(is_upper), 0u)), 54u);
  return dsub(double(vec2u(0u, select(0x3c900000u, 0u, is_upper))), dlog(rest));
}

// These leave words.w for lw_accepts.
fn lw_two_normals_f32(words: vec4u) -> vec2f { return lw_normal_pair(words.xy); }
fn lw_two_normals_f64(words: vec4u) -> double2 {
  return lw_box_muller_double(lw_uniform_of_two(words.xy), lw_uniform_middle_double(words.z));
}

fn lw_accepts(words: vec4u, log_chance: f32) -> bool {
  return lw_uniform(words.w) <= exp(max(log_chance, -80.0));
}

// word (last + 1).
fn lw_spread_u64(word: vec2u, last: vec2u) -> vec4u {
  return lw_add128(lw_mul128(word, last), vec4u(word, 0u, 0u));
}

struct lw_tried_count { value: u32, is_accepted: bool }
${
    inBothWidths(() => `
struct lw_tried_W { value: Real, is_accepted: bool }

// The lesser of u and 1 - u.
fn lw_tail_W(word: Word) -> Real { return lw_unit_W(select(word, ~word, lw_is_upper_W(word))); }

// Negative in the lower half.
fn lw_signed_W(size: Real, word: Word) -> Real {
  return real_select(real(-size), size, lw_is_upper_W(word));
}`)
  }
`;
