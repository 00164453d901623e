import type { Module } from "./template.ts";

/**
 * Sums of f32 values and of their products, for devices without f64. A triple is a `vec3f` that
 * stands for the sum of its parts, each of which gathers the rounding errors of the one before.
 *
 * Over 128 terms it is within 2^-51 of the sum of their sizes. It is exact while the values are
 * within a factor of 4 of each other, which is where a variance can cancel.
 */
export const triples: Module = () => `
// Whether triples take x: neither its products nor their sums then overflow or underflow.
fn lw_suits_triples(x: f32) -> bool { return lw_size_is_betweenf(x, 0x1p-40f, 0x1p56f) | lw_is_zerof(x); }

fn lw_triple_plus(sum: vec3f, x: f32) -> vec3f {
  let high = lw_any_order_sumf(sum.x, x);
  let middle = lw_any_order_sumf(sum.y, high.y);
  return vec3f(high.x, middle.x, lw_plusf(sum.z, middle.y));
}

fn lw_triple_plus_product(sum: vec3f, x: f32, y: f32) -> vec3f {
  let product = lw_productf(x, y);
  let most = lw_triple_plus(sum, product.x);
  let middle = lw_any_order_sumf(most.y, product.y);
  return vec3f(most.x, middle.x, lw_plusf(most.z, middle.y));
}

// sum - factor other.
fn lw_triple_less(sum: vec3f, factor: f32, other: vec3f) -> vec3f {
  var rest = sum;
  for (var part = 0; part < 3; part++) { rest = lw_triple_plus_product(rest, -factor, other[part]); }
  return rest;
}

fn lw_plus_triple(sum: double, x: vec3f) -> double {
  // The parts may all but cancel, so they meet before sum does. The loop keeps the code short.
  var total = float2double(x.x);
  for (var part = 1; part <= 3; part++) {
    total = dadd(total, lw_double_select(float2double(select(x.y, x.z, part == 2)), sum, part == 3));
  }
  return total;
}
`;
