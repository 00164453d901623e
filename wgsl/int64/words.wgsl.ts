import { type Module, wgsl } from "../template.ts";

/** Exact 64-bit arithmetic on `vec2u`, low word first. Sums and products wrap. */
export const wordPairs: Module = (target) =>
  wgsl`
fn lw_mul_wide(a: u32, b: u32) -> vec2u {
#if ${target.int64}
  return lw_split(u64(a) * u64(b));
#else
  let a0 = a & 0xffffu;
  let a1 = a >> 16u;
  let b0 = b & 0xffffu;
  let b1 = b >> 16u;
  let first = a1 * b0 + ((a0 * b0) >> 16u);
  let second = a0 * b1 + (first & 0xffffu);
  return vec2u(a * b, a1 * b1 + (first >> 16u) + (second >> 16u));
#endif
}

fn lw_add64(a: vec2u, b: vec2u) -> vec2u {
#if ${target.int64}
  return lw_split(lw_join(a) + lw_join(b));
#else
  let lo = a.x + b.x;
  return vec2u(lo, a.y + b.y + u32(lo < a.x));
#endif
}

// a b + c. In one expression, it is one instruction.
fn lw_mad_wide(a: u32, b: u32, c: u32) -> vec2u {
#if ${target.int64}
  return lw_split(u64(a) * u64(b) + u64(c));
#else
  return lw_add64(lw_mul_wide(a, b), vec2u(c, 0u));
#endif
}

fn lw_sub64(a: vec2u, b: vec2u) -> vec2u {
#if ${target.int64}
  return lw_split(lw_join(a) - lw_join(b));
#else
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
#endif
}

fn lw_negate64_if(a: vec2u, condition: bool) -> vec2u {
  return select(a, lw_sub64(vec2u(0u), a), condition);
}

fn lw_widen(x: i32) -> vec2u { return vec2u(u32(x), u32(x >> 31u)); }

fn lw_mul64(a: vec2u, b: vec2u) -> vec2u {
  let low = lw_mul_wide(a.x, b.x);
  return vec2u(low.x, low.y + a.x * b.y + a.y * b.x);
}

// The whole 128-bit product, low word first.
fn lw_mul128(a: vec2u, b: vec2u) -> vec4u {
  let low = lw_mul_wide(a.x, b.x);
  let first = lw_add64(lw_mul_wide(a.y, b.x), vec2u(low.y, 0u));
  let second = lw_add64(lw_mul_wide(a.x, b.y), vec2u(first.x, 0u));
  let high = lw_add64(lw_add64(lw_mul_wide(a.y, b.y), vec2u(first.y, 0u)), vec2u(second.y, 0u));
  return vec4u(low.x, second.x, high);
}

fn lw_less64(a: vec2u, b: vec2u) -> bool {
#if ${target.int64}
  return lw_join(a) < lw_join(b);
#else
  return select((a.y < b.y), (a.x < b.x), a.y == b.y);
#endif
}

// Shifts need count < 64.
fn lw_shl64(a: vec2u, count: u32) -> vec2u {
#if ${target.int64}
  return lw_split(lw_join(a) << count);
#else
  let n = count & 31u;
  let lo = a.x << n;
  return select(vec2u(lo, (a.y << n) | ((a.x >> 1u) >> (31u - n))), vec2u(0u, lo), count >= 32u);
#endif
}

fn lw_shr64(a: vec2u, count: u32) -> vec2u {
#if ${target.int64}
  return lw_split(lw_join(a) >> count);
#else
  let n = count & 31u;
  let hi = a.y >> n;
  return select(vec2u((a.x >> n) | ((a.y << 1u) << (31u - n)), hi), vec2u(hi, 0u), count >= 32u);
#endif
}

// On the halves, because Deno aborts on a u64 bit count.
fn lw_leading_zeros64(a: vec2u) -> u32 {
  return countLeadingZeros(select(a.y, a.x, a.y == 0u)) + select(0u, 32u, a.y == 0u);
}
`;
