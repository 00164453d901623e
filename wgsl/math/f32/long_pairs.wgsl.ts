import type { Module } from "../../template.ts";

/**
 * Arithmetic on whole pairs, to about 44 bits. A pair is tidy if its low part is within a few ulps
 * of its high one. Where it need not be, the low part may be a tenth of the high one.
 *
 * A compiler rounds the product of two constants, even inside an `fma`. So an argument that goes
 * straight into an exact product passes through `lw_fence`.
 */
export const longPairs: Module = () => `
fn lw_tidyf(x: vec2f) -> vec2f { return lw_ordered_sumf(x.x, lw_keepf(x.y)); }
fn lw_totalf(x: vec2f) -> f32 { return lw_plusf(x.x, lw_keepf(x.y)); }

// The high parts must be in the order that lw_ordered_sumf needs.
fn lw_pair_addf(a: vec2f, b: vec2f) -> vec2f {
  let sum = lw_ordered_sumf(a.x, b.x);
  return vec2f(sum.x, sum.y + lw_keepf(a.y + b.y));
}

// The same in either order.
fn lw_pair_plusf(a: vec2f, b: vec2f) -> vec2f {
  let sum = lw_any_order_sumf(a.x, b.x);
  return vec2f(sum.x, sum.y + lw_keepf(a.y + b.y));
}

// One of the factors must be tidy.
fn lw_pair_mulf(a: vec2f, b: vec2f) -> vec2f {
  let product = lw_productf(a.x, b.x);
  return vec2f(product.x, fma(a.y, b.x, fma(a.x, b.y, product.y)));
}

// The same, rounded once.
fn lw_pair_timesf(a: vec2f, b: vec2f) -> f32 {
  return lw_fused(a.x, b.x, lw_keepf(fma(a.y, b.x, a.x * b.y)));
}

// a b + c, for a result between c / 2 and 2 c.
fn lw_pair_fmaf(a: f32, b: f32, c: f32) -> vec2f {
  let head = lw_keepf(fma(a, b, c));
  return vec2f(head, lw_fused(a, b, lw_plusf(-head, c)));
}

// For a tidy b.
fn lw_pair_divf(a: vec2f, b: vec2f) -> vec2f {
  let reciprocal = lw_reciprocalf(b.x);
  let head = lw_timesf(a.x, reciprocal);
  return vec2f(head, fma(-head, b.y, lw_plusf(lw_fused(-head, b.x, a.x), a.y)) * reciprocal);
}

// For a tidy x that is 0, or from 2^-80 up.
fn lw_pair_sqrtf(x: vec2f) -> vec2f {
  let inverse = lw_inverse_rootf(max(x.x, 0x1p-80f));
  let head = lw_timesf(x.x, inverse);
  return vec2f(head, lw_plusf(lw_fused(-head, head, x.x), x.y) * (0.5 * inverse));
}

// x times a factor from 1/4 to 4, where x is so small that a product could be flushed.
fn lw_tiny_productf(x: f32, factor: vec2f) -> f32 {
  let split = lw_splitf(x);
  let size = lw_scalef(lw_pair_timesf(vec2f(lw_fence(split.value), 0.0), factor), split.count);
  return select(lw_signed_likef(size, x), x, lw_is_zerof(x));
}
`;
