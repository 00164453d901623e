import type { GpuArray } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";

/** The number of elements in a tile. */
export type TileSize = 1 | 2 | 4 | 8 | 16 | 32;

/** How a tile's reduction joins two values. */
export type TileOperator = "add" | "min" | "max";

/** Moves elements within each tile, bits untouched. `k` is one number, or one for each element. */
export type TileShuffle = <T extends ScalarType>(
  x: GpuArray<T>,
  k: number | GpuArray<"u32">,
  out?: GpuArray<T>,
) => GpuArray<T>;

/** Polls each tile. An element that is not 0 votes yes. */
export type TileVote = (x: GpuArray<"i32" | "u32">, out?: GpuArray<"u32">) => GpuArray<"u32">;

/** Running sums within each tile. Integer sums wrap. */
export type TileScan = <T extends ScalarType>(x: GpuArray<T>, out?: GpuArray<T>) => GpuArray<T>;

/** CUDA's tile operations on arrays. An element's rank is its index modulo the size. */
export interface Tile {
  /** The number of elements in a tile. */
  readonly size: TileSize;
  /** The element of rank `k`, which wraps at the size. */
  readonly shfl: TileShuffle;
  /** The element `k` ranks lower, or the element itself if there is none. */
  readonly shfl_up: TileShuffle;
  /** The element `k` ranks higher, or the element itself if there is none. */
  readonly shfl_down: TileShuffle;
  /** The element of rank `rank ^ k`. A number must be below the size; an array's masks wrap. */
  readonly shfl_xor: TileShuffle;
  /** A mask with bit r set if rank r votes yes. */
  readonly ballot: TileVote;
  /** 1 if any element of the tile votes yes, else 0. */
  readonly any: TileVote;
  /** 1 if every element of the tile votes yes, else 0. */
  readonly all: TileVote;
  /** A mask with bit r set if rank r equals this element. */
  readonly match_any: TileVote;
  /** The tile's sum, minimum or maximum, in each of its elements. `min` and `max` skip NaN. */
  readonly reduce: <T extends ScalarType>(
    x: GpuArray<T>,
    operator: TileOperator,
    out?: GpuArray<T>,
  ) => GpuArray<T>;
  /** The sum of the elements up to and including this one. */
  readonly inclusive_scan: TileScan;
  /** The sum of the elements before this one. */
  readonly exclusive_scan: TileScan;
}
