import type { Module } from "../template.ts";

const reduction = (operator: string, suffix: string, type: string): string => `
fn lw_workgroup_${operator}_${suffix}(index: u32, value: ${type}) -> ${type} {
  let of_tile = tile32_reduce_${operator}_${suffix}(tile32(index), value);
  if (index % 32u == 0u) { lw_tile_results_${suffix}[index / 32u] = of_tile; }
  workgroupBarrier();
  let of_other = lw_tile_results_${suffix}[index % 8u];
  workgroupBarrier();
  return tile8_reduce_${operator}_${suffix}(tile8(index), of_other);
}`;

/** Reductions over a workgroup of 256 threads, on the tiles' tree. Every thread gets the result. */
export const workgroup: Module = () => `
var<workgroup> lw_tile_results_f64: array<double, 8>;
var<workgroup> lw_tile_results_u64: array<ulonglong, 8>;
${reduction("add", "f64", "double")}
${reduction("add", "u64", "ulonglong")}
${reduction("min", "u64", "ulonglong")}
`;
