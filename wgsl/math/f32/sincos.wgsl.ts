import { f32, u32 } from "../../constants.ts";
import type { Module } from "../../template.ts";
import { horner } from "../horner.ts";
import { COS, HALF_PI_FIXED, HALF_PI_PARTS, SIN, TWO_OVER_PI_FIXED } from "./coefficients.ts";

/** Four words of 2 / pi, most significant first. Word 0 is its integer part. */
function twoOverPiFrom(word: number): string {
  const words = [0, 1, 2, 3].map((k) => u32(TWO_OVER_PI_FIXED >> BigInt(32 * (7 - word - k))));
  return `vec4u(${words.join(", ")})`;
}

/**
 * sinf(x) and cosf(x).
 *
 * Method:  x = k pi / 2 + r with r a pair and |r| <= pi / 4, then a polynomial for the sine or the
 *          cosine of r. Below 2^17, pi / 2 is subtracted in three parts (Cody and Waite). Above, a
 *          branch multiplies by the 96 bits of 2 / pi that matter (Payne and Hanek).
 * Domain:  every f32.
 * Error:   0.76 ulp at -17166.402 (sinf) and at -691.973 (cosf), over all inputs on an H100.
 */
export const sincos: Module = () => `
// quadrant pi / 2 + r.x + r.y. Only the quadrant's two low bits mean anything.
struct lw_anglef { r: vec2f, quadrant: u32 }

fn lw_reduce_nearf(x: f32) -> lw_anglef {
  let k = lw_nearest_wholef(x, ${f32(2 / Math.PI)});
  let first = lw_fused(k.value, ${f32(-HALF_PI_PARTS[0])}, x);
  let r = lw_plusf(first, lw_timesf(k.value, ${f32(-HALF_PI_PARTS[1])}));
  // first - r is exact at any size, since first is a multiple of that product's last place.
  let lost = lw_fused(k.value, ${f32(-HALF_PI_PARTS[1])}, lw_plusf(-r, first));
  return lw_anglef(vec2f(r, fma(k.value, ${f32(-HALF_PI_PARTS[2])}, lost)), k.bits);
}

fn lw_reduce_farf(size: u32) -> lw_anglef {
  // Bits of 2 / pi before this place add only whole turns.
  let place = (size >> 23u) - 120u;
  var words = select(${twoOverPiFrom(0)}, ${twoOverPiFrom(1)}, place >= 32u);
  words = select(words, ${twoOverPiFrom(2)}, place >= 64u);
  words = select(words, ${twoOverPiFrom(3)}, place >= 96u);
  words = select(words, ${twoOverPiFrom(4)}, place >= 128u);
  let shift = place & 31u;
  let window = (words.xyz << vec3u(shift)) | ((words.yzw >> vec3u(1u)) >> vec3u(31u - shift));

  // The angle in turns, with 64 bits after the point.
  let m = lw_significandf(size);
  let turns = lw_add64(lw_mul_wide(m, window.y), vec2u(lw_mul_wide(m, window.z).y, m * window.x));
  let fraction = lw_shl64(turns, 2u);
  let sign = fraction.y & lw_sign_bit;
  let distance = select(fraction, ~fraction, sign != 0u);

  // No f32 is within 2^-31 of a quadrant's length from its edge, so the high word is not 0.
  let zeros = countLeadingZeros(distance.y);
  let radians = lw_mul_wide(lw_shl64(distance, zeros).y, ${u32(HALF_PI_FIXED)}).y;
  let unit = bitcast<f32>(sign | ((96u - zeros) << 23u));
  let r = vec2f(f32(radians & 0xffffff00u), f32(radians & 0xffu) + 1.0) * unit;
  return lw_anglef(r, (turns.y >> 30u) + (sign >> 31u));
}

fn lw_reduce_signed_farf(x: f32) -> lw_anglef {
  var angle = lw_reduce_farf(lw_float_magnitude(x));
  if (signbitf(x)) { angle = lw_anglef(-angle.r, 0u - angle.quadrant); }
  return angle;
}

// The sine of the angle plus some quarter turns, as two terms, and negated in the last two quadrants.
fn lw_sine_termsf(angle: lw_anglef, quarter_turns: u32) -> vec2f {
  let r = angle.r.x;
  let low = angle.r.y;
  let z = r * r;

  let cos_head = lw_keepf(fma(z, -0.5, 1.0));
  let cos_lost = lw_fused(-0.5 * r, r, lw_plusf(-cos_head, 1.0));
  let cos_tail = fma(z * z, ${horner("z", COS)}, fma(-r, low, cos_lost));
  let sin_tail = fma(z * r, ${horner("z", SIN)}, low * cos_head);

  let is_cos = ((angle.quadrant + quarter_turns) & 1u) == 1u;
  return select(vec2f(r, sin_tail), vec2f(cos_head, cos_tail), is_cos);
}

fn lw_sine_of_anglef(angle: lw_anglef, quarter_turns: u32) -> f32 {
  let value = lw_totalf(lw_sine_termsf(angle, quarter_turns));
  return bitcast<f32>(bitcast<u32>(value) ^ (((angle.quadrant + quarter_turns) << 30u) & lw_sign_bit));
}

// sin(x + quarter_turns pi / 2). at_zero is the result for a tiny x.
fn lw_turned_sinf(x: f32, quarter_turns: u32, at_zero: f32) -> f32 {
  var result = lw_sine_of_anglef(lw_reduce_nearf(lw_keepf(x)), quarter_turns);
  if (!lw_size_is_betweenf(x, 0x1p-64f, 0x1p17f)) {
    let size = lw_float_magnitude(x);
    result = select(lw_float_from_bits(lw_nanf), at_zero, size < lw_onef);
    if (lw_is_betweenf(size, 1.0, 0x1.fffffep127f)) {
      result = lw_sine_of_anglef(lw_reduce_signed_farf(x), quarter_turns);
    }
  }
  return result;
}

fn sinf(x: f32) -> f32 { return lw_turned_sinf(x, 0u, x); }
fn cosf(x: f32) -> f32 { return lw_turned_sinf(x, 1u, 1.0); }
`;
