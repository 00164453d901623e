import { double } from "../constants.ts";
import { type Module, wgsl } from "../template.ts";
import type { Jump, LinearEngine } from "./linear.ts";

/** Each component's modulus, and x^3 in terms of 1, x and x^2. */
const COMPONENTS = [
  { modulus: 4294967087n, cube: [-810728n, 1403580n, 0n] },
  { modulus: 4294944443n, cube: [-1370589n, 0n, 527612n] },
];

/** Three coefficients for each component. */
function combine(a: Jump, b: Jump): Jump {
  return COMPONENTS.flatMap(({ modulus, cube }, component) => {
    const terms = [0n, 0n, 0n, 0n, 0n];
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++) {
        terms[i + j] += BigInt(a[3 * component + i]) * BigInt(b[3 * component + j]);
      }
    }
    for (const top of [4, 3]) {
      cube.forEach((factor, i) => terms[top - 3 + i] += factor * terms[top]);
    }
    return terms.slice(0, 3).map((term) => Number((term % modulus + modulus) % modulus));
  });
}

/**
 * MRG32k3a (L'Ecuyer, "Good parameters and implementations for combined multiple recursive random
 * number generators", 1999), with cuRAND's seeding. Its core is three values of each component,
 * oldest first, and its word is from 1 to m1. Exact.
 */
export const mrg32k3a: LinearEngine = {
  stay: [1, 0, 0, 1, 0, 0],
  step: [0, 1, 0, 0, 1, 0],
  combine,
  subsequencePower: 76,
  sequencePower: 127,
  core: (target) =>
    wgsl`
// Each modulus is 2^32 less its gap, so 2^32 is congruent to the gap.
const lw_gap1 = 209u;
const lw_gap2 = 22853u;

fn lw_fold(x: vec2u, gap: u32) -> vec2u { return lw_mad_wide(x.y, gap, x.x); }

// a.x b.x + a.y b.y, where b.x + b.y is below 3 million.
fn lw_small_dot(a: vec2u, b: vec2u) -> vec2u {
#if ${target.int64}
  return lw_split(u64(a.x) * u64(b.x) + u64(a.y) * u64(b.y));
#else
  // In units of 2^22, the estimate is short by less than 1024, so the low word settles the high one.
  let low = dot(a, b);
  let estimate = dot(a >> vec2u(10u), b >> vec2u(12u)) + (dot(a >> vec2u(16u), b & vec2u(4095u)) >> 6u);
  return vec2u(low, (estimate + 1023u - (low >> 22u)) >> 10u);
#endif
}

// The residue of an x for which (x.y + 2) gap fits a word.
fn lw_residue(x: vec2u, gap: u32) -> u32 {
  let raised = x.x + (x.y * gap + gap);
  return select(raised - gap, raised, raised < x.x);
}

fn lw_dot_residue(a: vec3u, b: vec3u, gap: u32) -> u32 {
  let first = lw_fold(lw_mul_wide(a.x, b.x), gap);
  let second = lw_fold(lw_mul_wide(a.y, b.y), gap);
  return lw_residue(lw_add64(lw_add64(first, second), lw_fold(lw_mul_wide(a.z, b.z), gap)), gap);
}

fn lw_first_part(core: lw_Six) -> vec3u { return core.head.xyz; }
fn lw_second_part(core: lw_Six) -> vec3u { return vec3u(core.head.w, core.tail); }
fn lw_from_parts(x: vec3u, y: vec3u) -> lw_Six { return lw_Six(vec4u(x, y.x), y.yz); }

fn lw_seed_core(seed: vec2u) -> lw_Six {
  let mixed = select(seed ^ vec2u(0x55555555u, 0xaaaaaaaau), vec2u(1u), all(seed == vec2u()));
  let a = lw_mul_wide(mixed.x, 12345u);
  let b = lw_mul_wide(mixed.y, 12345u);
  let x = vec2u(lw_residue(a, lw_gap1), lw_residue(b, lw_gap1));
  let y = vec2u(lw_residue(a, lw_gap2), lw_residue(b, lw_gap2));
  return lw_from_parts(x.xyx, y.yxy);
}

fn lw_next_core(core: lw_Six) -> lw_Six {
  let x = lw_first_part(core);
  let y = lw_second_part(core);
  let x_sum = lw_small_dot(vec2u(x.y, 4294967087u - x.x), vec2u(1403580u, 810728u));
  let y_sum = lw_small_dot(vec2u(y.z, 4294944443u - y.x), vec2u(527612u, 1370589u));
  return lw_from_parts(
    vec3u(x.yz, lw_residue(x_sum, lw_gap1)),
    vec3u(y.yz, lw_residue(lw_fold(y_sum, lw_gap2), lw_gap2)),
  );
}

fn lw_core_word(core: lw_Six) -> u32 {
  let x = core.head.z;
  let y = core.tail.y;
  return x - y - select(0u, lw_gap1, x <= y);
}

// Each pass makes the next value of both components, from a window one step further on.
fn lw_jump_core(core: lw_Six, jump: lw_Six) -> lw_Six {
  var x = vec3u();
  var y = vec3u();
  var walker = core;
  for (var n = 0u; n < 3u; n++) {
    x = vec3u(x.yz, lw_dot_residue(lw_first_part(walker), lw_first_part(jump), lw_gap1));
    y = vec3u(y.yz, lw_dot_residue(lw_second_part(walker), lw_second_part(jump), lw_gap2));
    walker = lw_next_core(walker);
  }
  return lw_from_parts(x, y);
}
`,
};

/** The double nearest 1 / m1 is (2^52 + this) 2^-84. */
const RECIPROCAL_EXCESS = 219152395;

/**
 * cuRAND's values from MRG32k3a's word z. It computes them in f64; the integer forms here round
 * the same way, so that they are fast without f64 too.
 */
export const mrgValues: Module = () =>
  wgsl`
// floor(f64(z 1.000000048662)). The added power of two stands for that rounding. It saturates at m1.
fn lw_mrg_bits(z: u32) -> u32 {
  let excess = lw_mad_wide(z, 219154165u, 0x40000000u >> countLeadingZeros(z));
  return z + min(excess.y >> 20u, ~z);
}

// f32(f64(z / m1)). The bits that f64 keeps below the integer part count only as being there or not.
fn lw_mrg_uniform(z: u32) -> f32 {
  let zeros = countLeadingZeros(z);
  let top = z << zeros;
  let excess = lw_mad_wide(top, ${RECIPROCAL_EXCESS}u, 0x40000000u);
  let is_inexact = ((excess.y << 12u) | (excess.x >> 31u)) != 0u;
  let rounded = lw_word_to_float((top + min(excess.y >> 20u, ~top)) | u32(is_inexact));
  return bitcast<f32>(bitcast<u32>(rounded) - ((32u + zeros) << 23u));
}

fn lw_mrg_uniform_double(z: u32) -> double {
  return dmul(uint2double_rn(z), ${double((2 ** 52 + RECIPROCAL_EXCESS) * 2 ** -84)});
}

// The angle needs z / m1 only to about 2^-30.
fn lw_mrg_normal_pair(z: vec2u) -> vec2f {
  return lw_box_muller(lw_mrg_uniform(z.x), z.y + (((z.y >> 16u) * 209u) >> 16u));
}

fn lw_mrg_normal_pair_double(z: vec2u) -> double2 {
  return lw_box_muller_double(lw_mrg_uniform_double(z.x), lw_mrg_uniform_double(z.y));
}
`;
