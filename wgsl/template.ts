// deno-lint-ignore no-import-prefix
import { wgsl as preprocess } from "npm:wgsl-preprocessor@1.0.1/wgsl-preprocessor.js";

/** What a device can do, as measured. Templates choose between native and integer code from it. */
export interface Target {
  /** `u64` and `i64` exist. */
  readonly int64: boolean;
  /** `f64` exists, and its `+ - *` round to nearest on normal numbers. Implies `int64`. */
  readonly f64: boolean;
  /** So does its `/`. */
  readonly nearestQuotientF64: boolean;
  /** So does its `sqrt()`. */
  readonly nearestRootF64: boolean;
  /** So does `f32()` of it. */
  readonly nearestDoubleToFloat: boolean;
  /** So do f32's `+ - *`. The f32 functions rely on that. */
  readonly nearestF32: boolean;
  /**
   * `fma()` on f32 rounds once, and the compiler never takes it for a product and a sum. One that
   * does so decides at each call whether to fuse them again, so no call can be trusted.
   */
  readonly fusedF32: boolean;
  /** The same of `fma()` on f64. */
  readonly fusedF64: boolean;
  /** `f32()` of a `u32` rounds once, to nearest. */
  readonly nearestWordToFloat: boolean;
  /** `sin()` and `cos()` are within 1e-6 from 0 to 2 pi, where WGSL promises only 5e-4. */
  readonly sharpSine: boolean;
  /** f32 arithmetic keeps subnormal operands and results. */
  readonly subnormalsF32: boolean;
  /** f64 arithmetic keeps subnormal operands and results. */
  readonly subnormalsF64: boolean;
  /**
   * The smallest and largest subgroup, or 0 without subgroups. When not 0, a thread's lane is its
   * `local_invocation_index` modulo the subgroup's size, in one-dimensional workgroups.
   */
  readonly subgroupMinSize: number;
  readonly subgroupMaxSize: number;
  /** The compiler wants `enable subgroups;` (Chrome's does, Deno's refuses it). */
  readonly subgroupDirective: boolean;
  /** The driver silently ends loops once an invocation has run 65535 iterations. */
  readonly cutsLoopsShort: boolean;
  /**
   * Direct3D's FXC compiles for Deno. It takes seconds over long code, and over each workgroup array,
   * which Deno zeroes in one statement (https://github.com/gfx-rs/wgpu/issues/7443).
   */
  readonly fxc: boolean;
  /** Each inlined call site costs noticeable compile time: the adapter runs on the CPU, or has FXC. */
  readonly software: boolean;
  /** No result may depend on anything above, which then only picks among ways to the same bits. */
  readonly reproducible: boolean;
}

/** Whether the math functions on doubles are native code, whose last bits are its own. */
export const hasNativeMath = (target: Target): boolean => target.fusedF64 && !target.reproducible;

/**
 * Module-scope WGSL declarations for a target. Names that start with `lw_` are internal; every
 * other name is public API.
 */
export type Module = (target: Target) => string;

/** A template tag with `#if ${x}`, `#elif ${x}`, `#else` and `#endif`. */
export const wgsl: (
  text: TemplateStringsArray,
  ...values: (string | number | boolean)[]
) => string = preprocess;

/** `count` lines made by `line`. Hot code is unrolled here because Deno's compiler guards loops. */
export function unroll(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}
