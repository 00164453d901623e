export { compact, type CompactOptions } from "./compact.ts";
export { type IndexType, type SearchOptions, searchsorted, take } from "./gather.ts";
export { reduce } from "./reduce.ts";
export { type Scan, scan, type ScanOptions } from "./scan.ts";
export {
  argsort,
  type OrderOptions,
  sort,
  sortByKey,
  type SortedByKey,
  type SortOptions,
} from "./sort.ts";
export type * from "./types.ts";
