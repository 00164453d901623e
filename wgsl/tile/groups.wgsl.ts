import type { Module } from "../template.ts";
import { forEachSize } from "./shapes.ts";

const tileOf = (size: number): string => `
struct thread_block_tile_${size} { index: u32 }

fn tile${size}(local_index: u32) -> thread_block_tile_${size} {
  return thread_block_tile_${size}(local_index);
}
fn tile${size}_size(t: thread_block_tile_${size}) -> u32 { return ${size}u; }
fn tile${size}_thread_rank(t: thread_block_tile_${size}) -> u32 { return t.index % ${size}u; }
fn tile${size}_meta_group_rank(t: thread_block_tile_${size}) -> u32 { return t.index / ${size}u; }
fn tile${size}_group(t: thread_block_tile_${size}) -> thread_group {
  return thread_group(${size}u, t.index % ${size}u);
}
fn tile${size}_sync(t: thread_block_tile_${size}) { group_sync(tile${size}_group(t)); }`;

/**
 * Tiles and their places in the workgroup. WGSL has no barrier for part of a workgroup, so `sync`
 * waits for all of it. As in CUDA, it orders both workgroup and storage memory.
 */
export const groups: Module = () => `
struct thread_group { size: u32, rank: u32 }

// A tile of any other index would read the wrong threads, so users' entry points record the true one.
var<private> lw_local_index: u32;
fn lw_own_index(given: u32) -> u32 { return lw_local_index; }

fn group_size(group: thread_group) -> u32 { return group.size; }
fn group_thread_rank(group: thread_group) -> u32 { return group.rank; }
fn group_sync(group: thread_group) {
  storageBarrier();
  workgroupBarrier();
}
${forEachSize(tileOf)}
`;
