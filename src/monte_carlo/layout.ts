// What the model's shader and the host agree on.

/** Shards and early stops fall on multiples of this many paths, which every block size divides. */
export const GRANULE = 4096;

export const MAX_OUTPUTS = 32;

export const MAX_ROUND_DISPATCHES = 512;

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
