import type { Module } from "../../template.ts";

/**
 * floorf(x) and ceilf(x).
 *
 * Method:  on the bits, because the builtins take a subnormal for 0 and may lose a zero's sign.
 * Domain:  every f32.
 * Error:   none.
 */
export const round: Module = () => `
// x rounded to an integer, away from 0 or towards it.
fn lw_to_integerf(x: f32, away: bool) -> f32 {
  let size = lw_float_magnitude(x);
  let fraction = 0x007fffffu >> min((size >> 23u) - 127u, 23u);
  let large = (size + select(0u, fraction, away)) & ~fraction;
  let small = select(0u, lw_onef, away && !lw_is_zerof(x));
  let rounded = lw_float_sign(x) | select(large, small, size < lw_onef);
  return bitcast<f32>(select(rounded, lw_nanf, isnanf(x)));
}

fn floorf(x: f32) -> f32 { return lw_to_integerf(x, bitcast<i32>(x) < 0); }

fn ceilf(x: f32) -> f32 { return lw_to_integerf(x, bitcast<i32>(x) >= 0); }
`;
