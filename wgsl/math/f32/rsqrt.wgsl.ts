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
  let bits = bitcast<u32>(x);
  let split = lw_splitf(x);
  let root = lw_moderate_rsqrtf(bitcast<f32>(bitcast<u32>(split.value) + (u32(split.count & 1) << 23u)));
  let usual = bitcast<u32>(root) - (bitcast<u32>(split.count >> 1u) << 23u);
  let limit = select(select(lw_nanf, 0u, bits == lw_infinityf), bits | lw_infinityf, lw_is_zerof(x));
  return bitcast<f32>(select(limit, usual, bits - 1u < lw_infinityf - 1u));
}

fn rsqrtf(argument: f32) -> f32 {
  let x = lw_fence(argument);
  var result = lw_moderate_rsqrtf(x);
  if (!lw_float_is_moderate(bitcast<u32>(x))) { result = lw_rsqrt_edgef(x); }
  return result;
}
`;
