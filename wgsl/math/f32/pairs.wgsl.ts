import { type Module, wgsl } from "../../template.ts";

/**
 * Extended precision in f32. A pair is a `vec2f` that stands for x + y, with y much the smaller.
 *
 * Nothing here survives overflow, and where subnormals are flushed a low part below 2^-126 is lost.
 *
 * The routines above this layer write `fma` where either rounding will do, and `lw_fused` where the
 * product must not be rounded first.
 */
export const pairs: Module = (target) =>
  wgsl`
// Estimates. WGSL allows the first an error of 2.5 ulp and the second 2.
fn lw_reciprocalf(x: f32) -> f32 { return 1.0 / x; }
fn lw_inverse_rootf(x: f32) -> f32 { return lw_fence(inverseSqrt(x)); }

// A fence for a sum that is not subnormal. The product with an unseen 1 is free where it fuses into
// the next addition. It does not hold a bare product, and two of them must not meet in one sum,
// since a compiler may factor the 1 out.
fn lw_keepf(sum: f32) -> f32 {
#if ${target.fusedF32}
  return sum * lw_fence(1.0);
#else
  return lw_fence(sum);
#endif
}

// a + b exactly, if a is 0 or its exponent is at least b's. Fence an operand that is computed.
fn lw_ordered_sumf(a: f32, b: f32) -> vec2f {
  let sum = lw_keepf(a + b);
  return vec2f(sum, lw_keepf(a - sum) + b);
}

// a b exactly.
fn lw_productf(a: f32, b: f32) -> vec2f {
  let product = lw_fence(a * b);
#if ${target.fusedF32}
  return vec2f(product, lw_keepf(fma(a, b, -product)));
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
  // Knuth's two-sum, which takes its operands in either order.
  let addend = lw_fence(c);
  let sum = lw_fence(product.x + addend);
  let from_addend = lw_fence(sum - product.x);
  let from_product = lw_fence(sum - from_addend);
  let lost = lw_fence(product.x - from_product) + lw_fence(addend - from_addend);
  return lw_fence(sum + lw_fence(lost + product.y));
#endif
}
`;
