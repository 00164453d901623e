import { double } from "../constants.ts";
import type { Module } from "../template.ts";

export const normalDouble: Module = () => `
fn lw_box_muller_double(u: double, turn: double) -> double2 {
  let radius = dsqrt(dmul(dlog(u), ${double(-2)}));
  let unit = dsincospi(double(turn.bits + vec2u(0u, 0x100000u)));
  return double2(dmul(radius, unit.x), dmul(radius, unit.y));
}

fn lw_normal_pair_double(words: vec4u) -> double2 {
  return lw_box_muller_double(lw_uniform_of_two(words.xy), lw_uniform_of_two(words.zw));
}

fn lw_mirrored_quantile(p: double, is_upper: bool) -> double {
  return double(dnormcdfinv(p).bits ^ vec2u(0u, select(0u, 0x80000000u, is_upper)));
}

fn lw_quantile_double(x: u32) -> double {
  return lw_mirrored_quantile(lw_uniform_middle_double(min(x, ~x)), x >= 0x80000000u);
}

fn lw_quantile_of_long(x: vec2u) -> double {
  let is_upper = x.y >= 0x80000000u;
  return lw_mirrored_quantile(lw_uniform_of_long(select(x, ~x, is_upper)), is_upper);
}
`;
