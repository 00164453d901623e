import { type Module, wgsl } from "../template.ts";

/** The public 64-bit integer helpers. All are exact; sums and products wrap. */
export const ulonglong: Module = () =>
  wgsl`
fn lw_ull_words(x: ulonglong) -> vec2u { return vec2u(x.lo, x.hi); }
fn lw_ull(words: vec2u) -> ulonglong { return ulonglong(words.x, words.y); }
fn lw_ll_words(x: longlong) -> vec2u { return vec2u(x.lo, x.hi); }
fn lw_ll(words: vec2u) -> longlong { return longlong(words.x, words.y); }

fn ull(x: u32) -> ulonglong { return ulonglong(x, 0u); }

fn ull_add(a: ulonglong, b: ulonglong) -> ulonglong {
  return lw_ull(lw_add64(lw_ull_words(a), lw_ull_words(b)));
}

fn ull_mul(a: ulonglong, b: ulonglong) -> ulonglong {
  return lw_ull(lw_mul64(lw_ull_words(a), lw_ull_words(b)));
}

fn umulhi(a: u32, b: u32) -> u32 { return lw_mul_wide(a, b).y; }
`;
