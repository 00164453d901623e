import { f32 } from "../../constants.ts";
import type { Module } from "../../template.ts";

/**
 * cbrtf(x), and hypotf(x, y) = sqrt(x^2 + y^2).
 *
 * Method:  an estimate from the builtins, and one Newton step whose residual is formed in pairs.
 * Domain:  every f32, with C99's special cases. Huge and tiny arguments take a branch, which sets a
 *          power of two aside.
 * Error:   0.51 ulp (cbrtf) and 0.79 (hypotf), over all inputs (2^20 for hypotf) on an H200.
 */
export const roots: Module = () => `
// For a from 2^-60 to 2^60.
fn lw_moderate_cbrtf(a: f32) -> f32 {
  let inverse_square = exp2(log2(a) * ${f32(-2 / 3)});
  let root = lw_timesf(a, inverse_square);
  let square = lw_productf(root, root);
  let residual = fma(-square.y, root, lw_fused(-square.x, root, a));
  return lw_fused(lw_keepf(residual), inverse_square * ${f32(1 / 3)}, root);
}

fn cbrtf(x: f32) -> f32 {
  var size = lw_moderate_cbrtf(abs(lw_keepf(x)));
  if (!lw_float_is_moderate(lw_float_magnitude(x))) {
    let split = lw_splitf(x);
    let third = split.count / 3;
    let root = lw_moderate_cbrtf(lw_scalef(split.value, split.count - 3 * third));
    size = select(lw_scalef(root, third), fabsf(x), lw_float_is_special(lw_fence(x)));
  }
  return lw_signed_likef(size, x);
}

// For a larger size from 2^-36 to 2^36.
fn lw_moderate_hypotf(large: f32, small: f32) -> f32 {
  let sum = fma(large, large, small * small);
  let inverse = lw_inverse_rootf(sum);
  let root = lw_timesf(sum, inverse);
  let square = lw_productf(root, root);
  let residual = lw_plusf(lw_fused(small, small, lw_fused(large, large, -square.x)), -square.y);
  return lw_fused(residual, 0.5 * inverse, root);
}

fn lw_hypot_edgef(large: f32, small: f32) -> f32 {
  if (lw_is_zerof(small) | !isfinitef(large)) { return select(large, small, isinff(small)); }
  let top = lw_splitf(large);
  let bottom = lw_splitf(small);
  let shrunk = lw_scalef(bottom.value, max(bottom.count - top.count, -40));
  return lw_scalef(lw_moderate_hypotf(top.value, shrunk), top.count);
}

fn hypotf(x: f32, y: f32) -> f32 {
  let large = lw_fence(bitcast<f32>(max(lw_float_magnitude(x), lw_float_magnitude(y))));
  let small = lw_fence(bitcast<f32>(min(lw_float_magnitude(x), lw_float_magnitude(y))));
  var result = lw_moderate_hypotf(large, small);
  if (!lw_is_betweenf(bitcast<u32>(large), 0x1p-36f, 0x1p36f)) { result = lw_hypot_edgef(large, small); }
  return result;
}
`;
