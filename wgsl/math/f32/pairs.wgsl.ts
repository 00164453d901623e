import { type Module, wgsl } from "../../template.ts";

/**
 * Extended precision in f32. A pair is a `vec2f` that stands for x + y, with y much the smaller.
 *
 * Nothing here survives overflow, and where subnormals are flushed a low part below 2^-126 is lost.
 *
 * The routines above this layer write `fma` where either rounding will do, and `lw_fused` where the
 * product must not be rounded first. A step whose rounding matters is `lw_plusf`, `lw_timesf`,
 * `lw_fused`, or an `fma` inside `lw_keepf`. Where the compiler keeps every `fma` whole, each of
 * those is one `fma`, and elsewhere its result is fenced.
 */
export const pairs: Module = (target) =>
  wgsl`
// Estimates. WGSL allows the first an error of 2.5 ulp and the second 2.
fn lw_reciprocalf(x: f32) -> f32 { return 1.0 / x; }
fn lw_inverse_rootf(x: f32) -> f32 { return lw_keepf(inverseSqrt(x)); }

#if ${target.fusedF32}
// a must not be a constant, which would leave a plain sum. The sign of a zero is not kept.
fn lw_plusf(a: f32, b: f32) -> f32 { return fma(a, lw_fence(1.0), b); }
fn lw_timesf(a: f32, b: f32) -> f32 { return fma(a, b, lw_fence(0.0)); }
#else
fn lw_plusf(a: f32, b: f32) -> f32 { return lw_fence(a + b); }
fn lw_timesf(a: f32, b: f32) -> f32 { return lw_fence(a * b); }
#endif

// A whole number, as a float and in the low 22 bits of a word.
struct lw_wholef { value: f32, bits: u32 }

// The whole number nearest x factor, which is below 2^22 in size.
fn lw_nearest_wholef(x: f32, factor: f32) -> lw_wholef {
  let shifted = lw_keepf(fma(x, factor, 0x1.8p23f));
  return lw_wholef(lw_plusf(shifted, -0x1.8p23f), bitcast<u32>(shifted));
}

fn lw_whole_to_int(k: lw_wholef) -> i32 { return bitcast<i32>(k.bits) - bitcast<i32>(0x1.8p23f); }

// a + b exactly, if a is 0 or its exponent is at least b's. Both are constants or kept.
fn lw_ordered_sumf(a: f32, b: f32) -> vec2f {
  let sum = lw_plusf(b, a);
  return vec2f(sum, lw_plusf(lw_plusf(-sum, a), b));
}

// The same in either order: Knuth's two-sum.
fn lw_any_order_sumf(a: f32, b: f32) -> vec2f {
  let sum = lw_plusf(a, b);
  let from_b = lw_plusf(sum, -a);
  let from_a = lw_plusf(sum, -from_b);
  return vec2f(sum, lw_plusf(lw_plusf(-from_a, a), lw_plusf(-from_b, b)));
}

// a b exactly.
fn lw_productf(a: f32, b: f32) -> vec2f {
  let product = lw_timesf(a, b);
#if ${target.fusedF32}
  return vec2f(product, fma(a, b, -product));
#else
  // Dekker's method: halves of 12 bits multiply exactly.
  let a_high = bitcast<f32>(bitcast<u32>(a) & 0xfffff000u);
  let b_high = bitcast<f32>(bitcast<u32>(b) & 0xfffff000u);
  let a_low = lw_fence(lw_fence(a) - a_high);
  let b_low = lw_fence(lw_fence(b) - b_high);
  var rest = lw_fence(a_high * b_high - product);
  rest = lw_fence(a_high * b_low + rest);
  rest = lw_fence(a_low * b_high + rest);
  return vec2f(product, lw_fence(a_low * b_low + rest));
#endif
}

// a b + c, within 0.500001 ulp.
fn lw_fused(a: f32, b: f32, c: f32) -> f32 {
#if ${target.fusedF32}
  return fma(a, b, c);
#else
  let product = lw_productf(a, b);
  let sum = lw_any_order_sumf(product.x, lw_fence(c));
  return lw_plusf(sum.x, lw_plusf(sum.y, product.y));
#endif
}
`;
