// The f64 functions are written once, over two number types that a backend supplies:
//
//   lw_real  at least a double's precision: an f64, or a 64-bit significand in integer code;
//   lw_wide  at least 60 bits: a pair of f64, or again that significand.
//
// Neither has infinities, NaN or subnormals: callers settle those from the bits. Each backend also
// has its own kernels for exp, log and sine, where a shared form would cost speed.

import { doubleBits, highWord, u32 } from "../../constants.ts";
import type { Module } from "../../template.ts";

/** A number from coefficients.ts: one double, or the parts of a sum. */
export type Coefficient = number | readonly number[];

/** How a backend spells constants and polynomials. */
export interface Backend {
  /** An `lw_real` constant. */
  real(value: number): string;
  /** An `lw_wide` constant. */
  wide(parts: readonly number[]): string;
  /** Declares `name(x: lw_real) -> lw_real`, a polynomial for |x| <= reach. */
  polynomial(name: string, coefficients: readonly number[], reach: number): string;
  /**
   * Statements that return `general`, which is right for every argument. Where kernels are short
   * enough to inline twice, `usual` is computed first and stands unless `isRare`: one branch after
   * the work costs a GPU less than any before it.
   */
  usually(usual: string, isRare: string, general: string): string;
  /**
   * Statements that give a common case a shorter way. Integer code leaves them out, since there
   * each costs much compile time.
   */
  shortcut(statements: string): string;
  /** Its types, their arithmetic and its kernels. */
  readonly modules: Readonly<Record<"numbers" | "general" | "exp" | "log" | "trig", Module>>;
}

/** Module-scope WGSL that is written over a backend. It may hold the formulas of formulas.ts. */
export type SharedModule = (backend: Backend) => string;

/** WGSL for "`x` is NaN or at least `limit` in size". The low word of `limit` is dropped. */
export function sizeReaches(x: string, limit: number): string {
  return `((${x}.bits.y & 0x7fffffffu) >= ${highWord(limit)})`;
}

/** A statement that returns x + x^3 series(x^2), for sizes of `x` from 2^-27 up to `limit`. */
export function oddNearZero(series: string, limit: number): string {
  const [low, high] = [2 ** -27, limit].map((end) => doubleBits(end) >> 32n);
  return `if (dabs(x).bits.y - ${u32(low)} < ${u32(high - low)}) {
    let near = lw_real_of(x);
    let square = real(near * near);
    return lw_real_round(real(near * square * ${series}(square) + near));
  }`;
}
