import { type Target, unroll, wgsl } from "../../../wgsl/template.ts";
import { shader, WORKGROUP_SIZE } from "../../run/shader.ts";
import type { EngineSpec } from "./fill.ts";
import type { Law } from "../distributions/transform.ts";

export const LANES = 65536;

const SWIZZLES: Record<number, string> = { 1: "x y z w", 2: "xy zw", 4: "xyzw" };

/**
 * Each block of four words makes 16 bytes of output: a whole group of four elements, or half. In a
 * row of blocks each lane has one group. A thread goes down a column, so that its lane stays fixed.
 */
export function philoxSpec(target: Target, { width, draw, isLong }: Law) {
  const row = LANES * width;
  const together = isLong?.(target) ? 1 : 4;
  const draws = SWIZZLES[draw.words].split(" ").map((part) => `transform(x.${part})`);
  const make = (n: number) =>
    `store(index + ${n * row}u, block(lw_add64(position, vec2u(${n * width}u, 0u)), lane));`;
  return {
    label: "philox",
    params: {
      key: "vec2u",
      // Blocks are counted from the start of the run, whose first group is first_lane's.
      first_block: "vec2u",
      first_lane: "u32",
      blocks: "u32",
      thread_rows: "u32",
      has_leads: "u32",
    },
    arrays: { leads: { type: "vec2u", access: "read" } },
    declarations: `
fn block(position: vec2u, lane: u32) -> vec4u {
  let x = lw_philox(vec4u(position, lane, 0u), params.key);
  return vec4u(${draws.join(", ")});
}`,
    checksOwnEnd: true,
    main: wgsl`
  let thread = group * ${WORKGROUP_SIZE}u + local_index;
  var index = (thread & ${row - 1}u) + (thread & ~${row - 1}u) * params.thread_rows;
  let end = min(params.blocks, index + params.thread_rows * ${row}u);
  let place = lw_add64(params.first_block, vec2u(index, 0u));
  let lane = (params.first_lane + (place.x >> ${width - 1}u)) & 0xffffu;
  var position = lw_shr64(place, 16u);
#if ${width === 2}
  position.x = (position.x & ~1u) | (place.x & 1u);
#endif
  if (params.has_leads != 0u) { position = lw_add64(position, leads[lane]); }

#if ${together > 1}
  for (; index + ${(together - 1) * row}u < end; index += ${together * row}u) {
${unroll(together, (n) => `    ${make(n)}`)}
    position = lw_add64(position, vec2u(${together * width}u, 0u));
  }
#endif
  for (; index < end; index += ${row}u) {
    ${make(0)}
    position = lw_add64(position, vec2u(${width}u, 0u));
  }`,
  } as const satisfies EngineSpec;
}

/** Adds a finished run to each lane's lead: whole rows to all, and one more group to the first few. */
export const closeRun = shader(() => ({
  label: "philox's change of width",
  params: { blocks: "vec2u", first_lane: "u32", longer_lanes: "u32", width: "u32" },
  arrays: { leads: { type: "vec2u", access: "read_write" } },
  main: `
  let lane = group * ${WORKGROUP_SIZE}u + local_index;
  let is_longer = ((lane - params.first_lane) & 0xffffu) < params.longer_lanes;
  let extra = select(0u, params.width, is_longer);
  leads[lane] = lw_add64(leads[lane], lw_add64(params.blocks, vec2u(extra, 0u)));`,
}));
