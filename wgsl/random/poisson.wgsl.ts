import { double, f32 } from "../constants.ts";
import { MOST_ATTEMPTS } from "./laws/table.ts";

/**
 * curand_poisson(state, lambda), for any engine.
 *
 * Method:  below 64, Knuth's product of uniforms, and above 4000 a rounded normal, both as cuRAND
 *          does. Between them cuRAND's method is biased, so this uses Hörmann's transformed
 *          rejection, PTRS ("The transformed rejection method for generating Poisson random
 *          variables", 1993), and differs from cuRAND in results and in words consumed.
 * Domain:  lambda >= 0; anything else gives 0. Results saturate at 2^32 - 1.
 * Error:   passes chi-square tests of 2^22 draws at lambda = 64, 100, 1999 and 4000.
 */
export const poisson = (): string => `
fn lw_poisson_by_products(state: ptr<function, lw_State>, lambda: f32) -> u32 {
  var count = 0u;
  var product = expf(lambda);
  for (; count < ${MOST_ATTEMPTS}u; count++) {
    product *= curand_uniform(state);
    if (product <= 1.0) { break; }
  }
  return count;
}

// The logarithm of the probability of k = lambda + excess, by Stirling's series for k >= 1. The
// large terms of k log(k / lambda) - excess cancel in closed form, as a series in v.
fn lw_poisson_log_mass(k: f32, lambda: f32, excess: f32) -> f32 {
  let v = excess / (k + lambda);
  let s = v * v;
  let series = 1.0 / 3.0 + s * (1.0 / 5.0 + s * (1.0 / 7.0 + s * (1.0 / 9.0 + s / 11.0)));
  let deviance = v * (excess + 2.0 * k * s * series);
  return -deviance - 0.5 * log(${f32(2 * Math.PI)} * k) - 1.0 / (12.0 * k);
}

fn lw_poisson_by_rejection(state: ptr<function, lw_State>, lambda: f32) -> u32 {
  let whole = floor(lambda);
  let part = lambda - whole;
  let b = 0.931 + 2.53 * sqrt(lambda);
  let a = -0.059 + 0.02483 * b;
  var k = 0.0;
  for (var tries = 0u; tries < ${MOST_ATTEMPTS}u; tries++) {
    let u = curand_uniform(state) - 0.5;
    let v = curand_uniform(state);
    let margin = max(0.5 - abs(u), 0x1p-25f);
    let steps = floor((2.0 * a / margin + b) * u + (part + 0.43));
    k = whole + steps;
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2.0)) { break; }
    if (k < 1.0 || (margin < 0.013 && v > margin)) { continue; }
    let height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    if (log(height) <= lw_poisson_log_mass(k, lambda, steps - part)) { break; }
  }
  return u32(k);
}

fn lw_moderate_poisson(state: ptr<function, lw_State>, lambda: double) -> u32 {
  if (!dge(lambda, ${double(0)})) { return 0u; }
  if (dlt(lambda, ${double(64)})) { return lw_poisson_by_products(state, double2float_rn(lambda)); }
  return lw_poisson_by_rejection(state, double2float_rn(lambda));
}

fn curand_poisson(state: ptr<function, lw_State>, lambda: double) -> u32 {
  if (!dgt(lambda, ${double(4000)})) { return lw_moderate_poisson(state, lambda); }
  return lw_rounded_normal(lambda, curand_normal_double(state));
}
`;

/** Four of those, for Philox. Above 4000 they come from fresh pairs of normals. */
export const poisson4 = (): string => `
fn lw_rounded_normals(state: ptr<function, lw_State>, lambda: double) -> vec4u {
  var counts = vec4u();
  for (var pair = 0u; pair < 2u; pair++) {
    let z = curand_normal2_double(state);
    counts = vec4u(counts.zw, lw_rounded_normal(lambda, z.x), lw_rounded_normal(lambda, z.y));
  }
  return counts;
}

fn curand_poisson4(state: ptr<function, lw_State>, lambda: double) -> vec4u {
  if (dgt(lambda, ${double(4000)})) { return lw_rounded_normals(state, lambda); }
  var counts = vec4u();
  for (var n = 0u; n < 4u; n++) { counts = vec4u(counts.yzw, lw_moderate_poisson(state, lambda)); }
  return counts;
}
`;

export const poissonParts = (): string => `
fn lw_rounded_normal(lambda: double, z: double) -> u32 {
  let rate = dmin(lambda, ${double(2 ** 40)});
  return double2uint_rz(dfma(dsqrt(rate), z, dadd(rate, ${double(0.5)})));
}

// A square histogram's cell for the word x.
fn lw_alias_cell(x: u32, cells: u32) -> u32 { return min(lw_mad_wide(x, cells, cells).y, cells - 1u); }
`;

/**
 * A distribution's table starts with its number of cells, their first count, and the rate as a
 * double. Each cell then has a threshold and an alias. With no cells it is a rounded normal.
 */
export const DISCRETE_HEAD = 4;

/** The body of `curand_discrete`, or of its wide form. No name in it may hide the user's `table`. */
export function discreteBody(table: string, isWide: boolean): string {
  const rate = `double(vec2u(${table}[2], ${table}[3]))`;
  const normal = isWide
    ? `lw_rounded_normals(lw_state, ${rate})`
    : `lw_rounded_normal(${rate}, curand_normal_double(lw_state))`;
  return `
  if (${table}[0] == 0u) { return ${normal}; }
  var lw_counts = ${isWide ? "curand4(lw_state)" : "vec4u(lw_word_f32(lw_state))"};
  for (var lw_n = 0u; lw_n < ${isWide ? 4 : 1}u; lw_n++) {
    let lw_cell = lw_alias_cell(lw_counts.x, ${table}[0]);
    let lw_at = ${DISCRETE_HEAD}u + 2u * lw_cell;
    let lw_is_own = lw_counts.x < ${table}[lw_at];
    lw_counts = vec4u(lw_counts.yzw, select(${table}[lw_at + 1u], ${table}[1] + lw_cell, lw_is_own));
  }
  return lw_counts${isWide ? "" : ".w"};
`;
}
