// What the model's shader, the exact adder and the host agree on.

/** Shards and early stops fall on multiples of this many paths, which every block size divides. */
export const GRANULE = 4096;

export const MAX_OUTPUTS = 32;

/** Few enough that a path's place in its dispatch and an output's number share one word. */
export const MAX_DISPATCH_BLOCKS = 32000;
export const MAX_ROUND_DISPATCHES = 512;

/** A total is this many signed 64-bit digits in base 2^16, of which the first weighs 2^-2150. */
export const DIGITS = 272;
export const LOWEST_EXPONENT = -2150;

/**
 * The terms that are summed over paths: each output, then the product of each two, row by row of
 * the lower triangle.
 */
export function termCount(outputs: number): number {
  return productTerm(outputs, outputs, 0);
}

export function productTerm(outputs: number, a: number, b: number): number {
  const row = Math.max(a, b);
  return outputs + row * (row + 1) / 2 + Math.min(a, b);
}

/**
 * A block's record, in 8-byte entries: its number of paths, each output's pivot, then the terms of
 * the deviations from those pivots.
 */
export function recordLength(outputs: number): number {
  return 1 + outputs + termCount(outputs);
}

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
