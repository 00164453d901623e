import { PACK_BYTES, packSwizzles } from "../../wgsl/packs.ts";
import { unroll, wgsl } from "../../wgsl/template.ts";
import { type ProgramSource, WORKGROUP_SIZE } from "../gpu/context.ts";
import { type Access, GROUP_NUMBER, THREAD_BUILTINS } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";

/** The elements that one workgroup takes. */
export const BLOCK_LENGTH = 2 ** 15;

/** The packs of 16 bytes that a thread loads before it uses any, to fill the memory bus. */
export const PACKS_PER_TURN = 4;
export const TURN_BYTES = PACK_BYTES * PACKS_PER_TURN * WORKGROUP_SIZE;

/** A shader that visits every element. Its parts see `local_index`, and `Bits`, an element's bits. */
export interface BlockShader {
  /** Module-scope WGSL, with its bindings from 2 and `fn visit(bits: Bits)`. */
  readonly declarations: string;
  readonly access: readonly Access[];
  /** Whether `visit` is too long to inline for each element of a turn. */
  readonly isLong: boolean;
  /** Statements before the visits. They may `load` from `start`, the block's first element. */
  readonly before?: string;
  /** Statements that stand in for a turn's `visits`. They see its `pack0`, `pack1` and so on. */
  readonly turn?: (visits: string) => string;
  /** Statements after the visits. `block` is the block's number in the whole array. */
  readonly after: string;
}

function visitsOf(elements: readonly string[], isLong: boolean): string {
  if (!isLong) {
    const ofPack = (k: number) => elements.map((element) => `visit(pack${k}.${element});`);
    return unroll(PACKS_PER_TURN, (k) => `    ${ofPack(k).join(" ")}`);
  }
  return `    for (var k = 0u; k < ${PACKS_PER_TURN * elements.length}u; k++) {
      let pack = k / ${elements.length}u;
      visit(load(at + pack * ${WORKGROUP_SIZE * elements.length}u + k % ${elements.length}u));
    }`;
}

/**
 * The source of `shader`. A workgroup takes one block, 16 KiB at a turn, in which its thread t takes
 * packs t, t + 256 and so on. Of what is left after the last whole turn, it takes elements t,
 * t + 256 and so on. The order is the same whether or not the array is aligned for `isPacked` loads.
 * Its job is `[last, skip, firstBlock, 0, ...options]`.
 */
export function blockSource(
  type: ScalarType,
  { declarations, access, isLong, before = "", turn, after }: BlockShader,
  isPacked: boolean,
): ProgramSource {
  const elements = packSwizzles(bytesOf(type));
  const turnLength = TURN_BYTES / bytesOf(type);
  const visits = visitsOf(elements, isLong);
  const loadPack = (k: number) =>
    isPacked
      ? `packs[first_pack + ${k * WORKGROUP_SIZE}u]`
      : `load_pack(job.skip + at + ${k * WORKGROUP_SIZE * elements.length}u)`;
  const source = wgsl`
alias Bits = ${bytesOf(type) === 8 ? "vec2u" : "u32"};
struct Job { last: u32, skip: u32, first_block: u32, options: vec4u }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> elements: array<Bits>;
#if ${isPacked}
@group(0) @binding(${access.length + 2}) var<storage> packs: array<vec4u>;
#else
fn load_pack(at: u32) -> vec4u {
  return vec4u(${elements.map((_, k) => `elements[at + ${k}u]`).join(", ")});
}
#endif

fn load(index: u32) -> Bits { return elements[job.skip + min(index, job.last)]; }

${declarations}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let block = job.first_block + ${GROUP_NUMBER};
  let start = ${GROUP_NUMBER} * ${BLOCK_LENGTH}u;
  let end = min(start + ${BLOCK_LENGTH}u, job.last + 1u);
  ${before}
  var row = start;
  for (; row + ${turnLength}u <= end; row += ${turnLength}u) {
    let at = row + ${elements.length}u * local_index;
    let first_pack = (job.skip + at) / ${elements.length}u;
#if ${!isLong || !!turn}
${unroll(PACKS_PER_TURN, (k) => `    let pack${k} = ${loadPack(k)};`)}
#endif
${turn?.(visits) ?? visits}
  }
  for (; row < end; row += ${WORKGROUP_SIZE}u) {
    if (row + local_index < end) { visit(load(row + local_index)); }
  }
  ${after}
}`;
  return { source, access: ["read", ...access, ...isPacked ? ["read" as const] : []] };
}
