import type { Module } from "../../template.ts";

/**
 * rsqrtf(x) = 1 / sqrt(x).
 *
 * Method:  the builtin's estimate, and one Newton step whose residual is exact. A huge or tiny x
 *          takes a branch, which sets a power of 4 aside.
 * Domain:  every f32. A zero gives the infinity of its sign.
 * Error:   0.501 ulp, over all inputs on an H100.
 */
export const rsqrt: Module = () => `
// For m from 2^-60 to 2^60.
fn lw_moderate_rsqrtf(m: f32) -> f32 {
  let estimate = lw_inverse_rootf(m);
  let root = lw_productf(m, estimate);
  let residual = fma(-root.y, estimate, lw_fused(-root.x, estimate, 1.0));
  return lw_fused(0.5 * estimate, lw_keepf(residual), estimate);
}

fn lw_rsqrt_edgef(x: f32) -> f32 {
  var bits = bitcast<u32>(x);
  if (!lw_is_ordinaryf(bits)) {
    if (lw_is_zerof(x)) { return bitcast<f32>(bits | lw_infinityf); }
    if (!lw_is_subnormalf(bits)) { return bitcast<f32>(select(lw_nanf, 0u, bits == lw_infinityf)); }
    bits = lw_normalizef(bits);
  }
  let k = bitcast<u32>(bitcast<i32>(bits - lw_onef) >> 24u);
  return bitcast<f32>(bitcast<u32>(lw_moderate_rsqrtf(bitcast<f32>(bits - (k << 24u)))) - (k << 23u));
}

fn rsqrtf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  var result = lw_moderate_rsqrtf(x);
  if (!lw_float_is_moderate(bitcast<u32>(x))) { result = lw_rsqrt_edgef(x); }
  return result;
}
`;
