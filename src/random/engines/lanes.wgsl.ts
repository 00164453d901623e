import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import { shader, WORKGROUP_SIZE } from "../../run/shader.ts";
import type { EngineSpec } from "./fill.ts";
import type { Law } from "../distributions/transform.ts";

export const MAX_CHUNKS = 64;

/** Mentioning the state type links the engine. A lane also holds a kept normal, and whether it does. */
const laneDeclarations = (stateType: string): string => `
alias Engine = ${stateType};
struct Lane { head: vec4u, tail: vec2u, kept: f32, has_kept: u32 }

fn jumped(core: lw_Six, jump: u32) -> lw_Six {
  return lw_jump_core(core, lw_Six(params.jumps[2u * jump], params.jumps[2u * jump + 1u].xy));
}`;

/** Lane numbers have up to this many bits. */
export const LANE_BITS = 17;

/**
 * Puts each lane at its subsequence, or with `seed_step` at its own seed, and at its position. The
 * first jump is to the position, and the rest go 1, 2, 4 ... subsequences on.
 */
export const startLanes = shader((_, stateType: string) => ({
  label: `the start of ${stateType}`,
  params: {
    seed: "vec2u",
    longer_lanes: "u32",
    seed_step: "u32",
    jumps: ["vec4u", 2 * (1 + LANE_BITS)],
  },
  arrays: { lanes: { type: "Lane", access: "write" } },
  declarations: laneDeclarations(stateType),
  main: `
  let lane = group * ${WORKGROUP_SIZE}u + local_index;
  var core = lw_seed_core(lw_add64(params.seed, lw_mul_wide(params.seed_step, lane)));
  let subsequence = select(0u, lane, params.seed_step == 0u);
  for (var left = 2u * subsequence + 1u; left != 0u; left &= left - 1u) {
    core = jumped(core, countTrailingZeros(left));
  }
  if (lane < params.longer_lanes) { core = lw_next_core(core); }
  lanes[lane] = Lane(core.head, core.tail, 0.0, 0u);`,
}));

/**
 * Draws go to the lanes in turn, so the output is rows of one draw a lane. A thread jumps to one
 * chunk of one lane's steps, and the thread that has a lane's last step stores its new state.
 */
export function lanesSpec(
  target: Target,
  { keepsPairs = false, draw, isLong }: Law,
  { stateType, laneCount }: { stateType: string; laneCount: number },
) {
  const together = isLong?.(target) ? 1 : 12 / Math.max(2, draw.words);
  const groupsPerChunk = laneCount / WORKGROUP_SIZE;
  const words = `lw_draw${draw.words}(state)`;
  return {
    label: stateType,
    params: {
      first_lane: "u32",
      full_rows: "u32",
      longer_lanes: "u32",
      chunk_steps: "u32",
      read_from: "u32",
      write_to: "u32",
      jumps: ["vec4u", 2 * MAX_CHUNKS],
    },
    arrays: { lanes: { type: "Lane", access: "read_write" } },
    declarations: wgsl`
${laneDeclarations(stateType)}

#if ${keepsPairs}
// A step makes a pair for two rows. The last pair's second value may have to wait.
const STRIDE = ${2 * laneCount}u;

fn advance(state: ptr<function, Engine>, index: u32) {
  let z = ${draw.of(words)};
  store(index, finish(z.x));
  if (index + ${laneCount}u < params.count) { store(index + ${laneCount}u, finish(z.y)); }
  (*state).kept = z.y;
}
#else
const STRIDE = ${laneCount}u;

fn advance(state: ptr<function, Engine>, index: u32) { store(index, transform(${words})); }
#endif
`,
    checksOwnEnd: true,
    main: wgsl`
  let chunk = group / ${groupsPerChunk}u;
  let column = (group % ${groupsPerChunk}u) * ${WORKGROUP_SIZE}u + local_index;
  let rows = params.full_rows + u32(column < params.longer_lanes);
  if (rows == 0u) { return; }
  let lane = (params.first_lane + column) % ${laneCount}u;
  var saved = lanes[params.read_from + lane];
  var index = column;

#if ${keepsPairs}
  if (saved.has_kept != 0u && chunk == 0u) { store(index, finish(saved.kept)); }
  index += saved.has_kept * ${laneCount}u;
  let steps = (rows - saved.has_kept + 1u) >> 1u;
  saved.has_kept = (rows - saved.has_kept) & 1u;
#else
  let steps = rows;
#endif

  let first = chunk * params.chunk_steps;
  if (chunk > 0u && first >= steps) { return; }
  var core = lw_Six(saved.head, saved.tail);
  if (chunk > 0u) { core = jumped(core, chunk); }
  var state: Engine;
  lw_set_core(&state, core);
  state.kept = saved.kept;

  index += first * STRIDE;
  let end = index + min(params.chunk_steps, steps - first) * STRIDE;
#if ${together > 1}
  for (; index + ${together - 1}u * STRIDE < end; index += ${together}u * STRIDE) {
${unroll(together, (n) => `    advance(&state, index + ${n}u * STRIDE);`)}
  }
#endif
  for (; index < end; index += STRIDE) { advance(&state, index); }

  if (first + params.chunk_steps >= steps) {
    lanes[params.write_to + lane] = Lane(state.core_head, state.core_tail, state.kept, saved.has_kept);
  }`,
  } as const satisfies EngineSpec;
}
