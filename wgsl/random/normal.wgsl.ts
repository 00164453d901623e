import { f32 } from "../constants.ts";
import { horner } from "../math/horner.ts";
import { type Module, wgsl } from "../template.ts";
import { COSINE, QUANTILE, RADIUS_SQUARED, SINE } from "./coefficients.ts";

/**
 * Standard normals in f32, from cuRAND's uniforms.
 *
 * Method:  pairs by Box and Muller's transform, sine first. The sine is the driver's where the
 *          probe found it sharp, and else a polynomial. The logarithm is a polynomial, because
 *          WGSL's own is too coarse near 1. Single values by the inverse distribution function, as
 *          y times a polynomial in sqrt(9 - log2(1 - y^2)), after Giles, "Approximating the erfinv
 *          function"; WGSL's logarithm is enough for that.
 * Domain:  uniforms from 2^-33 to 1, so nothing here is subnormal or infinite.
 * Error:   within 8e-6 (pairs) and 2e-6 (quantiles) of max(1, |value|) from the exact transform, on
 *          seeded words and the ends. Most of a pair's is the f32 rounding of its angle.
 */
export const normal: Module = (target) =>
  wgsl`
// sqrt(-2 log u).
fn lw_normal_radius(u: f32) -> f32 {
  let exponent = (bitcast<u32>(u) - 0x3f3504f3u) & 0xff800000u;
  let f = bitcast<f32>(bitcast<u32>(u) - exponent) - 1.0;
  let whole = f32(bitcast<i32>(exponent)) * ${f32(-2 * Math.LN2 / 2 ** 23)};
  return sqrt(fma(f, ${horner("f", RADIUS_SQUARED)}, whole));
}

// The angle is turn 2^-32 of a circle.
fn lw_box_muller(u: f32, turn: u32) -> vec2f {
#if ${target.sharpSine && !target.reproducible}
  let angle = fma(f32(turn), ${f32(2 * Math.PI / 2 ** 32)}, ${f32(Math.PI / 2 ** 32)});
  return lw_normal_radius(u) * vec2f(sin(angle), cos(angle));
#else
  // t is what is left after the nearest whole number of half turns; an odd number flips both signs.
  let rest = turn << 1u;
  let t = f32(bitcast<i32>(rest)) * 0x1p-32f;
  let radius = bitcast<f32>(bitcast<u32>(lw_normal_radius(u)) ^ ((turn ^ rest) & 0x80000000u));
  let square = t * t;
  let sine = t * ${horner("square", SINE)};
  let cosine = ${horner("square", COSINE)};
  return radius * vec2f(sine, cosine);
#endif
}

fn lw_normal_pair(words: vec2u) -> vec2f { return lw_box_muller(lw_uniform(words.x), words.y); }

// The quantile of a word. The upper half mirrors the lower, where f32 is finer.
fn lw_quantile(x: u32) -> f32 {
  let twice = fma(f32(i32(min(x, ~x))), 0x1p-31f, 0x1p-32f);
  let s = sqrt(9.0 - log2(twice * (2.0 - twice))) - 4.5;
  let size = (1.0 - twice) * ${horner("s", QUANTILE)};
  return select(size, -size, x < 0x80000000u);
}
`;
