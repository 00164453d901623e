import { type Module, wgsl } from "../template.ts";

/** `float2double` for sums, in which a NaN's payload does not matter: native, but for subnormals. */
export const widening: Module = (target) =>
  wgsl`
fn lw_summand(x: f32) -> double {
#if ${target.subnormalsF64}
  if (lw_float_magnitude(x) - 1u >= 0x007fffffu) { return lw_double(f64(lw_fence(x))); }
#endif
  return float2double(x);
}
`;
