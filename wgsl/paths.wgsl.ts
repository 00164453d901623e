import { doubleBits, u32 } from "./constants.ts";
import { type Module, wgsl } from "./template.ts";

/** The size from which a Monte Carlo output is refused, since a block's squares could overflow. */
export const OUTPUT_LIMIT_POWER = 500;

/**
 * What the code around a Monte Carlo model calls. It shares a shader with the user's text, which may
 * declare a `dadd` of its own, so it reaches the public routines only through these.
 */
export const paths: Module = (target) =>
  wgsl`
// Fenced, so that the model's last operation is not merged into the sums.
fn lw_output_f64(x: double) -> double { return double(vec2u(x.bits.x | lw_zeros.x, x.bits.y)); }
fn lw_is_fit_output(x: double) -> bool {
  return dabs(x).bits.y < ${u32(doubleBits(2 ** OUTPUT_LIMIT_POWER) >> 32n)};
}

#if ${target.subnormalsF64}
// The same results as below, with only the fences that this one use needs.
fn lw_output_f32(x: f32) -> double {
  if (lw_float_magnitude(x) - 1u < 0x007fffffu) { return float2double(x); }
  return lw_double(f64(lw_fence(x)));
}
fn lw_deviation(x: double, pivot: double) -> double {
  return lw_double(lw_fence64(lw_native(x) - lw_native(pivot)));
}
fn lw_plus(sum: double, x: double) -> double { return lw_double(lw_native(sum) + lw_native(x)); }
fn lw_plus_product(sum: double, x: double, y: double) -> double {
  return lw_plus(sum, lw_double(lw_fence64(lw_native(x) * lw_native(y))));
}
#else
fn lw_output_f32(x: f32) -> double { return float2double(x); }
fn lw_deviation(x: double, pivot: double) -> double { return dsub(x, pivot); }
fn lw_plus(sum: double, x: double) -> double { return dadd(sum, x); }
fn lw_plus_product(sum: double, x: double, y: double) -> double { return dadd(sum, dmul(x, y)); }
#endif
`;
