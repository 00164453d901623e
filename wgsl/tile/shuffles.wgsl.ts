import type { Module } from "../template.ts";
import { bitsOfThread } from "./exchange.wgsl.ts";
import { forEachSize, forEachSizeAndValue } from "./shapes.ts";

const SHUFFLES = ["shfl", "shfl_up", "shfl_down", "shfl_xor"] as const;

/** The thread that each shuffle reads. */
const sources = (size: number): string => `
fn lw_tile${size}_shfl_source(index: u32, rank: u32) -> u32 {
  return (index & ~${size - 1}u) | (rank & ${size - 1}u);
}
fn lw_tile${size}_shfl_up_source(index: u32, delta: u32) -> u32 {
  return index - select(0u, delta, delta <= (index & ${size - 1}u));
}
fn lw_tile${size}_shfl_down_source(index: u32, delta: u32) -> u32 {
  return index + select(0u, delta, delta <= (~index & ${size - 1}u));
}
fn lw_tile${size}_shfl_xor_source(index: u32, mask: u32) -> u32 {
  return index ^ (mask & ${size - 1}u);
}`;

/**
 * Shuffles. The whole workgroup calls together; the rank, delta or mask may differ by thread. Ranks
 * and masks wrap at the tile's size, and a delta past the tile's edge gives the caller's own value.
 */
export const shuffles: Module = (target) =>
  forEachSize(sources) +
  forEachSizeAndValue((size, value) =>
    SHUFFLES.map((shuffle) => {
      const { suffix, type } = value;
      const source = `lw_tile${size}_${shuffle}_source(t.index, k)`;
      return `
fn tile${size}_${shuffle}_${suffix}(t: thread_block_tile_${size}, value: ${type}, k: u32) -> ${type} {
  let bits = ${value.toBits("value")};
  return ${value.fromBits(bitsOfThread(target, size, value, source))};
}`;
    }).join("")
  );
