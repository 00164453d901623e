import { type Module, type Target, wgsl } from "../template.ts";
import type { TileValue } from "./shapes.ts";

/** Whether `size` neighbouring threads always share a subgroup. */
export function fitsSubgroup(target: Target, size: number): boolean {
  return size <= target.subgroupMinSize;
}

/**
 * WGSL for the variable `bits` of thread `source`, which is in the same aligned run of `span`
 * threads as the caller, thread `t.index`.
 */
export function bitsOfThread(
  target: Target,
  span: number,
  value: TileValue,
  source: string,
): string {
  if (span === 1) return "bits";
  const medium = fitsSubgroup(target, span) ? "subgroup" : "workgroup";
  return `lw_${medium}_read_${value.bits}(t.index, bits, ${source})`;
}

const readers = (target: Target, bits: string): string =>
  wgsl`
#if ${target.subgroupMinSize > 0}
fn lw_subgroup_read_${bits}(index: u32, bits: ${bits}, source: u32) -> ${bits} {
  return subgroupShuffle(bits, lw_lane_of(index, source));
}
#endif

var<workgroup> lw_posted_${bits}: array<${bits}, lw_workgroup_size>;

#if ${target.fxc}
// The threads take turns at a short array.
var<workgroup> lw_passed_${bits}: array<${bits}, 64>;

fn lw_workgroup_read_${bits}(index: u32, bits: ${bits}, source: u32) -> ${bits} {
  var found = bits;
  for (var turn = 0u; 64u * turn < lw_workgroup_size; turn++) {
    if (index / 64u == turn) { lw_passed_${bits}[index % 64u] = bits; }
    workgroupBarrier();
    if (source / 64u == turn) { found = lw_passed_${bits}[source % 64u]; }
    workgroupBarrier();
  }
  return found;
}
#else
fn lw_workgroup_read_${bits}(index: u32, bits: ${bits}, source: u32) -> ${bits} {
  lw_posted_${bits}[index] = bits;
  workgroupBarrier();
  let found = lw_posted_${bits}[source];
  // Nobody may post again until everyone has read.
  workgroupBarrier();
  return found;
}
#endif
`;

/** Chrome's compiler cannot tell that a whole subgroup takes a branch; Deno's warns of this rule. */
const trustFlow = (target: Target): string =>
  target.subgroupDirective ? "@diagnostic(off, subgroup_uniformity)" : "";

/** The two ways for a thread to read another's bits: subgroup shuffles and workgroup memory. */
export const exchange: Module = (target) =>
  wgsl`
// The linker puts each shader's own size here.
const lw_workgroup_size = 256u;

#if ${target.subgroupMinSize > 0}
// The lane of thread source, which shares a subgroup with the caller, thread index.
${trustFlow(target)}
fn lw_lane_of(index: u32, source: u32) -> u32 {
#if ${target.subgroupMinSize === target.subgroupMaxSize}
  return source & ${target.subgroupMinSize - 1}u;
#else
  // The driver picks a width for each shader.
  return source - subgroupBroadcastFirst(index);
#endif
}

// For use in a branch that the subgroup has voted on.
${trustFlow(target)}
fn lw_voted_read(index: u32, bits: u32, source: u32) -> u32 {
  return subgroupShuffle(bits, lw_lane_of(index, source));
}
#endif
${readers(target, "u32")}
${readers(target, "vec2u")}
`;
