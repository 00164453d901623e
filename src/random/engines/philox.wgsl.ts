import { unroll, wgsl } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../../gpu/program.ts";
import type { EngineShader } from "../fill.ts";

export const LANES = 65536;

const SWIZZLES: Record<number, string> = { 1: "x y z w", 2: "xy zw", 4: "xyzw" };

/**
 * Each block of four words makes 16 bytes of output: a whole group of four elements, or half. In a
 * row of blocks each lane has one group. A thread goes down a column, so that its lane stays fixed.
 */
export const philoxShader: EngineShader = {
  key: "philox",
  access: "read",
  unit: () => 4,
  source(transform, target) {
    const { width, draw } = transform;
    const row = LANES * width;
    const together = transform.isLong(target) ? 1 : 4;
    const draws = SWIZZLES[draw.words].split(" ").map((part) => `transform(x.${part})`);
    const make = (n: number) =>
      `store(index + ${n * row}u, block(lw_add64(position, vec2u(${n * width}u, 0u)), lane));`;
    return wgsl`
// Blocks are counted from the start of the run, whose first group is first_lane's.
struct Work {
  key: vec2u, first_block: vec2u, first_lane: u32, blocks: u32, thread_rows: u32, has_leads: u32,
}
@group(0) @binding(2) var<storage> leads: array<vec2u>;

fn block(position: vec2u, lane: u32) -> vec4u {
  let x = lw_philox(vec4u(position, lane, 0u), job.work.key);
  return vec4u(${draws.join(", ")});
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let thread = ${GROUP_NUMBER} * ${WORKGROUP_SIZE}u + local_index;
  var index = (thread & ${row - 1}u) + (thread & ~${row - 1}u) * job.work.thread_rows;
  let end = min(job.work.blocks, index + job.work.thread_rows * ${row}u);
  let place = lw_add64(job.work.first_block, vec2u(index, 0u));
  let lane = (job.work.first_lane + (place.x >> ${width - 1}u)) & 0xffffu;
  var position = lw_shr64(place, 16u);
#if ${width === 2}
  position.x = (position.x & ~1u) | (place.x & 1u);
#endif
  if (job.work.has_leads != 0u) { position = lw_add64(position, leads[lane]); }

#if ${together > 1}
  for (; index + ${(together - 1) * row}u < end; index += ${together * row}u) {
${unroll(together, (n) => `    ${make(n)}`)}
    position = lw_add64(position, vec2u(${together * width}u, 0u));
  }
#endif
  for (; index < end; index += ${row}u) {
    ${make(0)}
    position = lw_add64(position, vec2u(${width}u, 0u));
  }
}`;
  },
};

/** Adds a finished run to each lane's lead: whole rows to all, and one more group to the first few. */
export const CLOSE_RUN = `
struct Job { blocks: vec2u, first_lane: u32, longer_lanes: u32, width: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> leads: array<vec2u>;

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let extra = select(0u, job.width, ((id.x - job.first_lane) & 0xffffu) < job.longer_lanes);
  leads[id.x] = lw_add64(leads[id.x], lw_add64(job.blocks, vec2u(extra, 0u)));
}`;
