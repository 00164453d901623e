import { f32 } from "../constants.ts";
import { LOG_QUICK } from "../math/f32/coefficients.ts";
import { horner } from "../math/horner.ts";
import type { Module } from "../template.ts";

const OPERATORS = { add: "+", sub: "-", mul: "*" };

/**
 * What f32 operators become on a reproducible target.
 *
 * Method:  the `ieee` forms are the library's own, with one NaN. The `light` forms are the device's
 *          operations with each result fenced, for library code that meets no subnormal, infinity
 *          or NaN. In library code an `fma` may round twice, so it does.
 * Error:   one rounding each.
 */
export const floatOperators: Module = () => `
${
  Object.entries(OPERATORS).map(([name, operator]) => `
fn lw_ieee_${name}(a: f32, b: f32) -> f32 { return lw_float_one_nan(f${name}_rn(a, b)); }
fn lw_light_${name}(a: f32, b: f32) -> f32 { return lw_fence(a ${operator} b); }`).join("")
}
fn lw_ieee_div(a: f32, b: f32) -> f32 { return fdiv_rn(a, b); }
fn lw_ieee_neg(x: f32) -> f32 { return lw_float_one_nan(lw_float_negate(x)); }
fn lw_ieee_to_bool(x: f32) -> bool { return lw_float_magnitude(lw_fence(x)) != 0u; }

fn lw_ieee_unfused(a: f32, b: f32, c: f32) -> f32 { return lw_ieee_add(fmul_rn(a, b), c); }
fn lw_light_unfused(a: f32, b: f32, c: f32) -> f32 { return lw_light_add(lw_light_mul(a, b), c); }
fn lw_ieee_estimate_rsqrt(x: f32) -> f32 { return fdiv_rn(1.0, fsqrt_rn(x)); }
`;

/**
 * A reproducible target's logarithms for library code. This `lw_quick_logf` hides the usual one,
 * whose `lw_plusf` and `lw_fused` round as the adapter does.
 *
 * Method:  the usual one's polynomial, in plain operators, which the linker fences.
 * Domain:  positive normal numbers.
 * Error:   within 2^-22 plus an ulp.
 */
export const floatEstimates: Module = ({ reproducible }) =>
  !reproducible ? "" : `
fn lw_quick_logf(bits: u32) -> f32 {
  let exponent = lw_log_exponentf(bits, ${f32(2 / 3)});
  let f = bitcast<f32>(bits - exponent) - 1.0;
  return f32(bitcast<i32>(exponent)) * ${f32(Math.LN2 * 2 ** -23)} + ${horner("f", LOG_QUICK)} * f;
}

fn lw_light_log2(x: f32) -> f32 { return lw_quick_logf(bitcast<u32>(x)) * ${f32(Math.LOG2E)}; }
`;

/** `pack` and `unpack` of `count` normalised integers, which are signed if `least` is -1. */
function normalised(count: 2 | 4, least: 0 | -1): string {
  const bits = 32 / count;
  const name = `pack${count}x${bits}${least ? "snorm" : "unorm"}`;
  const [type, top] = [least ? "i32" : "u32", 2 ** (bits + least) - 1];
  const each = (text: (k: number) => string) => Array.from({ length: count }, (_, k) => text(k));
  const field = (k: number) => `extractBits(bitcast<${type}>(word), ${k * bits}u, ${bits}u)`;
  return `
fn lw_ieee_${name}(x: vec${count}f) -> u32 {
  let levels = vec${count}i(floor(0.5 + ${top}.0 * clamp(x, vec${count}f(${least}.0), vec${count}f(1.0))));
  let fields = bitcast<vec${count}u>(levels) & vec${count}u(${2 ** bits - 1}u);
  return ${each((k) => `(fields[${k}] << ${k * bits}u)`).join(" | ")};
}

fn lw_ieee_un${name}(word: u32) -> vec${count}f {
  let levels = vec${count}<${type}>(${each(field).join(", ")});
  return max(vec${count}f(levels) / ${top}.0, vec${count}f(-1.0));
}`;
}

/**
 * WGSL's f32 builtins that are no one function of the library's, for a reproducible target. The
 * linker makes their operators IEEE 754's, as it does in all library code.
 *
 * Method:  the specification's own formula for each, with one rounding for each operation.
 * Domain:  all floats.
 */
export const floatBuiltins: Module = () => `
fn lw_ieee_fract(x: f32) -> f32 { return x - floor(x); }
fn lw_ieee_degrees(x: f32) -> f32 { return x * ${f32(180 / Math.PI)}; }
fn lw_ieee_radians(x: f32) -> f32 { return x * ${f32(Math.PI / 180)}; }
fn lw_ieee_step(edge: f32, x: f32) -> f32 { return select(0.0f, 1.0f, edge <= x); }
fn lw_ieee_clamp(x: f32, low: f32, high: f32) -> f32 { return min(max(x, low), high); }
fn lw_ieee_saturate(x: f32) -> f32 { return clamp(x, 0.0, 1.0); }
fn lw_ieee_mix(a: f32, b: f32, t: f32) -> f32 { return a * (1.0 - t) + b * t; }
fn lw_ieee_length(x: f32) -> f32 { return abs(x); }
fn lw_ieee_distance(a: f32, b: f32) -> f32 { return abs(a - b); }

// A zero keeps its sign.
fn lw_ieee_sign(x: f32) -> f32 { return select(lw_float_one_nan(x), copysignf(1.0, x), abs(x) > 0.0); }

fn lw_ieee_smoothstep(low: f32, high: f32, x: f32) -> f32 {
  let t = saturate((x - low) / (high - low));
  return t * t * (3.0 - 2.0 * t);
}

fn lw_ieee_quantizeToF16(x: f32) -> f32 { return lw_float_one_nan(half2float(float2half_rn(x))); }
fn lw_ieee_pack2x16float(x: vec2f) -> u32 { return float2half_rn(x.x) | (float2half_rn(x.y) << 16u); }

fn lw_ieee_unpack2x16float(word: u32) -> vec2f {
  return vec2f(lw_float_one_nan(half2float(word)), lw_float_one_nan(half2float(word >> 16u)));
}
${normalised(2, 0)}
${normalised(2, -1)}
${normalised(4, 0)}
${normalised(4, -1)}
`;
