import { GRANULE } from "./layout.ts";
import type { PathRange } from "./estimate_types.ts";

export const MAX_PATHS = 2 ** 53;

export function pathsIn(ranges: readonly PathRange[]): number {
  return ranges.reduce((sum, [begin, end]) => sum + (end - begin), 0);
}

/** `ranges` in order, with neighbours joined. Throws if two share a path. */
export function joinRanges(ranges: readonly PathRange[]): PathRange[] {
  const joined: [number, number][] = [];
  for (const [begin, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && begin < last[1]) {
      throw new RangeError(
        `Cannot merge estimates that overlap: paths ${begin} to ${Math.min(end, last[1]) - 1} ` +
          "would count twice",
      );
    }
    if (last && begin === last[1]) last[1] = end;
    else joined.push([begin, end]);
  }
  return joined;
}

/** Part `index` of `count`, cut only between granules. It is empty if they are too few. */
export function shardOf([begin, end]: PathRange, index: number, count: number): PathRange {
  const first = Math.floor(begin / GRANULE);
  const granules = BigInt(Math.ceil(end / GRANULE) - first);
  const cut = (part: number): number => {
    const granule = first + Number(granules * BigInt(part) / BigInt(count));
    return Math.max(begin, Math.min(end, granule * GRANULE));
  };
  return [cut(index), cut(index + 1)];
}

/** What is left of a range without `done`, which is in order. */
export function missingFrom([begin, end]: PathRange, done: readonly PathRange[]): PathRange[] {
  return [...done, [end, end]]
    .map(([next], at): PathRange => [Math.max(begin, done[at - 1]?.[1] ?? 0), Math.min(end, next)])
    .filter(([from, to]) => from < to);
}
