import type { Module } from "../../template.ts";

/**
 * rsqrtf(x) = 1 / sqrt(x).
 *
 * Method:  x = 4^k m with 1 <= m < 4, the builtin's estimate for m, and one Newton step whose
 *          residual is exact.
 * Domain:  every f32. A zero gives the infinity of its sign.
 * Error:   0.501 ulp, over all inputs on an H100.
 */
export const rsqrt: Module = () => `
fn rsqrtf(x: f32) -> f32 {
  var bits = bitcast<u32>(x);
  if (!lw_is_ordinaryf(bits)) {
    if (lw_is_zerof(x)) { return bitcast<f32>(bits | lw_infinityf); }
    if (!lw_is_subnormalf(bits)) { return bitcast<f32>(select(lw_nanf, 0u, bits == lw_infinityf)); }
    bits = lw_normalizef(bits);
  }
  let k = bitcast<u32>(bitcast<i32>(bits - lw_onef) >> 24u);
  let m = bitcast<f32>(bits - (k << 24u));
  let estimate = lw_inverse_rootf(m);
  let root = lw_productf(m, estimate);
  let residual = fma(-root.y, estimate, lw_keepf(lw_fused(-root.x, estimate, 1.0)));
  let refined = lw_fused(0.5 * estimate, lw_keepf(residual), estimate);
  return bitcast<f32>(bitcast<u32>(refined) - (k << 23u));
}
`;
