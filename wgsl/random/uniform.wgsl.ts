import { f64 } from "../constants.ts";
import { type Module, wgsl } from "../template.ts";

/** cuRAND's ways from words to uniform values in (0, 1]. All give its bits. */
export const uniform: Module = (target) =>
  wgsl`
// Rounds twice, so it reaches 1. The product is exact, so fusing changes nothing.
fn lw_uniform(x: u32) -> f32 { return fma(lw_word_to_float(x), 0x1p-32f, 0x1p-33f); }

// (x + 1/2) 2^-32, rounded once: all but the last sum is exact. The half joins the low part as an
// integer, where no compiler can move it to the end.
fn lw_uniform_middle(x: u32) -> f32 {
  return fma(f32(x >> 16u), 0x1p-16f, f32((x & 0xffffu) * 2u + 1u) * 0x1p-33f);
}

// n 2^-power for 0 < n < 2^54, rounded to nearest.
fn lw_over_power_of_two(n: vec2u, power: u32) -> double {
#if ${target.f64}
  let bits = lw_double(f64(n.y) * ${f64(2 ** 32)} + f64(n.x)).bits;
#else
  let bits = ull2double_rn(lw_ull(n)).bits;
#endif
  return double(vec2u(bits.x, bits.y - (power << 20u)));
}

// (x + 1/2) 2^-width, for x < 2^53.
fn lw_cell_middle(x: vec2u, width: u32) -> double {
  return lw_over_power_of_two(vec2u((x.x << 1u) | 1u, (x.y << 1u) | (x.x >> 31u)), width + 1u);
}

// (x + 1/2) 2^-32 and (x + 1) 2^-32. With x as its low word, a double is 2^20 + x 2^-32.
#if ${target.f64}
fn lw_uniform_middle_double(x: u32) -> double {
  return lw_double(lw_native(double(vec2u(x, 0x41300000u))) - ${f64(2 ** 20 - 2 ** -33)});
}

fn lw_uniform_end_double(x: u32) -> double {
  return lw_double(lw_native(double(vec2u(x, 0x41300000u))) - ${f64(2 ** 20 - 2 ** -32)});
}
#else
fn lw_uniform_middle_double(x: u32) -> double { return lw_cell_middle(vec2u(x, 0u), 32u); }

fn lw_uniform_end_double(x: u32) -> double {
  return lw_over_power_of_two(vec2u(x + 1u, u32(x == 0xffffffffu)), 32u);
}
#endif

fn lw_mix_53_bits(words: vec2u) -> vec2u {
  return vec2u(words.x ^ (words.y << 21u), words.y >> 11u);
}

fn lw_uniform_of_two(words: vec2u) -> double { return lw_cell_middle(lw_mix_53_bits(words), 53u); }

fn lw_top_53_bits(x: vec2u) -> vec2u { return lw_shr64(x, 11u); }

fn lw_uniform_of_long(x: vec2u) -> double { return lw_cell_middle(lw_top_53_bits(x), 53u); }
`;
