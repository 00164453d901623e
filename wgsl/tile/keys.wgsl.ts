import type { Module } from "../template.ts";

/**
 * A value's key is an unsigned integer of its width that sorts as the value does, with -0 below +0
 * and NaNs outside the infinities. Comparing keys is exact where a driver flushes subnormals.
 */
export const keys: Module = () => `
fn lw_sign_mask(word: u32) -> u32 { return u32(i32(word) >> 31u); }

fn lw_key_u32(bits: u32) -> u32 { return bits; }
fn lw_key_i32(bits: u32) -> u32 { return bits ^ lw_sign_bit; }
fn lw_key_f32(bits: u32) -> u32 { return bits ^ (lw_sign_mask(bits) | lw_sign_bit); }
fn lw_key_u64(bits: vec2u) -> vec2u { return bits; }
fn lw_key_i64(bits: vec2u) -> vec2u { return vec2u(bits.x, lw_key_i32(bits.y)); }
fn lw_key_f64(bits: vec2u) -> vec2u {
  return vec2u(bits.x ^ lw_sign_mask(bits.y), lw_key_f32(bits.y));
}

fn lw_from_key_u32(key: u32) -> u32 { return key; }
fn lw_from_key_i32(key: u32) -> u32 { return lw_key_i32(key); }
fn lw_from_key_f32(key: u32) -> u32 { return key ^ (lw_sign_mask(~key) | lw_sign_bit); }
fn lw_from_key_u64(key: vec2u) -> vec2u { return key; }
fn lw_from_key_i64(key: vec2u) -> vec2u { return lw_key_i64(key); }
fn lw_from_key_f64(key: vec2u) -> vec2u {
  return vec2u(key.x ^ lw_sign_mask(~key.y), lw_from_key_f32(key.y));
}

fn lw_min_key(a: vec2u, b: vec2u) -> vec2u { return select(b, a, lw_less64(a, b)); }
fn lw_max_key(a: vec2u, b: vec2u) -> vec2u { return select(a, b, lw_less64(a, b)); }
`;
