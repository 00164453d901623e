import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../../gpu/program.ts";
import type { EngineShader } from "../fill.ts";
import type { Transform } from "../transform.ts";

export const LANES = 65536;

export function blocksPerThread(transform: Transform, target: Target): number {
  return transform.isLong(target) ? 1 : 4;
}

const SWIZZLES: Record<number, string> = { 1: "x y z w", 2: "xy zw", 4: "xyzw" };

/** Each block of four words makes 16 bytes of output: a whole group of four elements, or half. */
export const philoxShader: EngineShader = {
  key: "philox",
  access: "read",
  unit: () => 4,
  source(transform, target) {
    const count = blocksPerThread(transform, target);
    const draws = SWIZZLES[transform.draw.words].split(" ").map((part) => `transform(x.${part})`);
    return wgsl`
// Blocks are counted from the start of a row, in which each lane has one group: phase of them come
// before this dispatch, and the lane first_lane is at its start.
struct Work { key: vec2u, position: vec2u, phase: u32, first_lane: u32, blocks: u32, has_leads: u32 }
@group(0) @binding(2) var<storage> leads: array<vec2u>;

fn block(index: u32) -> vec4u {
  let place = job.work.phase + index;
#if ${transform.width === 1}
  let lane = (job.work.first_lane + place) & 0xffffu;
  let steps = place >> 16u;
#else
  let lane = (job.work.first_lane + (place >> 1u)) & 0xffffu;
  let steps = ((place >> 17u) << 1u) | (place & 1u);
#endif
  var position = lw_add64(job.work.position, vec2u(steps, 0u));
  if (job.work.has_leads != 0u) { position = lw_add64(position, leads[lane]); }
  let x = lw_philox(vec4u(position, lane, 0u), job.work.key);
  return vec4u(${draws.join(", ")});
}

fn make(index: u32) {
  if (index < job.work.blocks) { store(index, block(index)); }
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let first = ${GROUP_NUMBER} * ${count * WORKGROUP_SIZE}u + local_index;
${unroll(count, (n) => `  make(first + ${n * WORKGROUP_SIZE}u);`)}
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
