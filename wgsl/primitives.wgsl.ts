import { type Module, wgsl } from "./template.ts";

/**
 * The library's types, and the fences that keep a compiler from rewriting float algebra.
 *
 * A fence ors a value's low word with a zero that the compiler cannot see: workgroup memory that
 * nothing writes, or a uniform where the linker may add a binding. Nothing is folded, reassociated
 * or contracted across it. The `_apart` forms use a second zero, so that
 * `fence(x) - fence_apart(x)` is not folded either.
 *
 * Where the compiler keeps every `fma` whole, an operation written as an `fma` with an unseen 1 or 0
 * is its own fence, and `lw_keepf` costs nothing.
 *
 * A `double` holds its bits on every adapter, so no driver's builtin ever sees one, and it can be a
 * `const`.
 */
export const primitives: Module = (target) =>
  wgsl`
struct ulonglong { @align(8) lo: u32, hi: u32 }
struct longlong { @align(8) lo: u32, hi: u32 }
struct double { bits: vec2u }
struct double2 { @align(16) x: double, y: double }
struct double4 { @align(16) x: double, y: double, z: double, w: double }

var<workgroup> lw_zeros: vec2u;

fn lw_fence(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) | lw_zeros.x); }
fn lw_fence_apart(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) | lw_zeros.y); }

// A fence for a value that only explicit fmas make or use.
fn lw_keepf(x: f32) -> f32 { return ${target.fusedF32 ? "x" : "lw_fence(x)"}; }

// A call is not a constant expression, so this may name infinities, NaN and -0.
fn lw_float_from_bits(bits: u32) -> f32 { return bitcast<f32>(bits); }

fn lw_word_to_float(x: u32) -> f32 {
#if ${target.nearestWordToFloat}
  return f32(x);
#else
  // The halves convert exactly, and their sum rounds once.
  return lw_fence(f32(x >> 16u) * 0x1p16f + f32(x & 0xffffu));
#endif
}

#if ${target.int64}
fn lw_join(words: vec2u) -> u64 { return u64(words.x) | (u64(words.y) << 32u); }
fn lw_split(x: u64) -> vec2u { return vec2u(u32(x), u32(x >> 32u)); }
#endif

#if ${target.f64}
fn lw_native(x: double) -> f64 { return bitcast<f64>(lw_join(x.bits)); }
fn lw_double(x: f64) -> double { return double(lw_split(bitcast<u64>(x))); }

fn lw_fence64(x: f64) -> f64 { return bitcast<f64>(bitcast<u64>(x) | u64(lw_zeros.x)); }
fn lw_fence64_apart(x: f64) -> f64 { return bitcast<f64>(bitcast<u64>(x) | u64(lw_zeros.y)); }
#endif
`;
