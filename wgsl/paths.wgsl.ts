import { doubleBits, u32 } from "./constants.ts";
import type { Module } from "./template.ts";

/** The size from which a Monte Carlo output is refused, since a block's squares could overflow. */
export const OUTPUT_LIMIT_POWER = 500;

/**
 * What the code around a Monte Carlo model calls. It shares a shader with the user's text, which may
 * declare a `dadd` of its own, so it reaches the public routines only through these.
 */
export const paths: Module = () => `
fn lw_output_f32(x: f32) -> double { return float2double(x); }
fn lw_output_f64(x: double) -> double { return x; }
fn lw_is_fit_output(x: double) -> bool {
  return dabs(x).bits.y < ${u32(doubleBits(2 ** OUTPUT_LIMIT_POWER) >> 32n)};
}

fn lw_deviation(x: double, pivot: double) -> double { return dsub(x, pivot); }
fn lw_plus(sum: double, x: double) -> double { return dadd(sum, x); }
fn lw_plus_product(sum: double, x: double, y: double) -> double { return dadd(sum, dmul(x, y)); }
`;
