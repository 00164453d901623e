// The builds of the library that are measured on one device.

import { linkSource } from "../../src/lang/linker.ts";
import type { Target } from "../../wgsl/template.ts";

/**
 * `native` is what the adapter gets, and `portable` has no f64 or int64 and trusts no `fma`. `sloppy`
 * imitates the worst adapter that WGSL allows: `fma` rounds twice, and the reciprocal and inverse
 * square root are 2 ulp further off than rounding makes them. It needs a device with f64.
 */
export const VARIANTS = ["native", "portable", "sloppy"] as const;

export type Variant = typeof VARIANTS[number];

const SLOPPY_PRIMITIVES = `
fn sloppy_fma(a: f32, b: f32, c: f32) -> f32 { return lw_fence(a * b) + c; }
fn sloppy(exact: f64, x: f32) -> f32 {
  let upward = (bitcast<u32>(x) * 0x9e3779b9u) >> 31u;
  return bitcast<f32>(bitcast<u32>(f32(exact)) - 2u + 4u * upward);
}
fn sloppy_reciprocalf(x: f32) -> f32 { return sloppy(1.0lf / f64(x), x); }
fn sloppy_inverse_rootf(x: f32) -> f32 { return sloppy(1.0lf / sqrt(f64(x)), x); }
`;

/** `source`, unchanged, with the library routines that it mentions as `variant` has them. */
export function linkVariant(source: string, target: Target, variant: Variant): string {
  const link = (text: string, changes: Partial<Target>) =>
    linkSource(text, { ...target, ...changes }, 256).code;
  if (variant === "native") return link(source, {});
  const bare = { f64: false, int64: false, fusedF32: false, fusedF64: false };
  if (variant === "portable") return link(source, bare);
  const own = source + SLOPPY_PRIMITIVES;
  const routines = link(own, bare).slice(
    own.length,
  );
  return own +
    routines.replace(/(?<!fn )\b(?:lw_)?(fma|reciprocalf|inverse_rootf)\(/g, "sloppy_$1(");
}
