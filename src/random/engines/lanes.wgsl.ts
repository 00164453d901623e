import { unroll, wgsl } from "../../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../../gpu/program.ts";
import type { EngineShader } from "../fill.ts";

export const MAX_CHUNKS = 64;

/** Mentioning the state type links the engine. A lane also holds a kept normal, and whether it does. */
const laneDeclarations = (stateType: string, binding: number): string => `
alias Engine = ${stateType};
struct Lane { head: vec4u, tail: vec2u, kept: f32, has_kept: u32 }
@group(0) @binding(${binding}) var<storage, read_write> lanes: array<Lane>;`;

/** Lane numbers have up to this many bits. */
export const LANE_BITS = 17;

/**
 * Puts each lane at its subsequence, or with `seed_step` at its own seed, and at its position. The
 * first jump is to the position, and the rest go 1, 2, 4 ... subsequences on.
 */
export const startSource = (stateType: string): string => `
struct Job { seed: vec2u, longer_lanes: u32, seed_step: u32, jumps: array<vec4u, ${
  2 * (1 + LANE_BITS)
}> }
@group(0) @binding(0) var<uniform> job: Job;
${laneDeclarations(stateType, 1)}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  var core = lw_seed_core(lw_add64(job.seed, lw_mul_wide(job.seed_step, id.x)));
  let subsequence = select(0u, id.x, job.seed_step == 0u);
  for (var left = 2u * subsequence + 1u; left != 0u; left &= left - 1u) {
    let at = 2u * countTrailingZeros(left);
    core = lw_jump_core(core, lw_Six(job.jumps[at], job.jumps[at + 1u].xy));
  }
  if (id.x < job.longer_lanes) { core = lw_next_core(core); }
  lanes[id.x] = Lane(core.head, core.tail, 0.0, 0u);
}`;

/**
 * Draws go to the lanes in turn, so the output is rows of one draw a lane. A thread jumps to one
 * chunk of one lane's steps, and the thread that has a lane's last step stores its new state.
 */
export function lanesShader(stateType: string, laneCount: number): EngineShader {
  return {
    key: `${stateType} in ${laneCount} lanes`,
    access: "read_write",
    unit: (transform) => transform.keepsPairs ? 1 : transform.width * transform.draw.values,
    source(transform, target) {
      const { keepsPairs = false, draw } = transform;
      const together = transform.isLong(target) ? 1 : 12 / Math.max(2, draw.words);
      const groupsPerChunk = laneCount / WORKGROUP_SIZE;
      const words = `lw_draw${draw.words}(state)`;
      return wgsl`
struct Work {
  first_lane: u32, full_rows: u32, longer_lanes: u32, chunk_steps: u32, read_from: u32, write_to: u32,
  jumps: array<vec4u, ${2 * MAX_CHUNKS}>,
}
${laneDeclarations(stateType, 2)}

#if ${keepsPairs}
// A step makes a pair for two rows. The last pair's second value may have to wait.
const STRIDE = ${2 * laneCount}u;

fn advance(state: ptr<function, Engine>, index: u32) {
  let z = ${draw.of(words)};
  store(index, finish(z.x));
  if (index + ${laneCount}u < job.count) { store(index + ${laneCount}u, finish(z.y)); }
  (*state).kept = z.y;
}
#else
const STRIDE = ${laneCount}u;

fn advance(state: ptr<function, Engine>, index: u32) { store(index, transform(${words})); }
#endif

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let chunk = ${GROUP_NUMBER} / ${groupsPerChunk}u;
  let column = (${GROUP_NUMBER} % ${groupsPerChunk}u) * ${WORKGROUP_SIZE}u + local_index;
  let rows = job.work.full_rows + u32(column < job.work.longer_lanes);
  if (rows == 0u) { return; }
  let lane = (job.work.first_lane + column) % ${laneCount}u;
  var saved = lanes[job.work.read_from + lane];
  var index = column;

#if ${keepsPairs}
  if (saved.has_kept != 0u && chunk == 0u) { store(index, finish(saved.kept)); }
  index += saved.has_kept * ${laneCount}u;
  let steps = (rows - saved.has_kept + 1u) >> 1u;
  saved.has_kept = (rows - saved.has_kept) & 1u;
#else
  let steps = rows;
#endif

  let first = chunk * job.work.chunk_steps;
  if (chunk > 0u && first >= steps) { return; }
  var core = lw_Six(saved.head, saved.tail);
  if (chunk > 0u) {
    core = lw_jump_core(core, lw_Six(job.work.jumps[2u * chunk], job.work.jumps[2u * chunk + 1u].xy));
  }
  var state: Engine;
  lw_set_core(&state, core);
  state.kept = saved.kept;

  index += first * STRIDE;
  let end = index + min(job.work.chunk_steps, steps - first) * STRIDE;
#if ${together > 1}
  for (; index + ${together - 1}u * STRIDE < end; index += ${together}u * STRIDE) {
${unroll(together, (n) => `    advance(&state, index + ${n}u * STRIDE);`)}
  }
#endif
  for (; index < end; index += STRIDE) { advance(&state, index); }

  if (first + job.work.chunk_steps >= steps) {
    lanes[job.work.write_to + lane] = Lane(state.core_head, state.core_tail, state.kept, saved.has_kept);
  }
}`;
    },
  };
}
