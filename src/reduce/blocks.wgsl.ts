import { type Target, unroll } from "../../wgsl/template.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import { GROUP_NUMBER, THREAD_BUILTINS } from "../gpu/program.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../kernel/types.ts";

/** Loads that a thread starts before it uses any, to fill the memory bus. */
const LOADS_IN_FLIGHT = 8;

/** A shader that visits every element. Its parts see `local_index`, and `Bits`, an element's bits. */
export interface BlockShader {
  /** Module-scope WGSL, with its bindings from 2 and `fn visit(bits: Bits)`. */
  readonly declarations: string;
  /** Statements before the visits. They may `load` from `start`, the block's first element. */
  readonly before: string;
  /** Statements after the visits. `block` is the block's number in the whole array. */
  readonly after: string;
}

/**
 * The source of `shader`. A workgroup takes one block, and its thread t takes elements t, t + 256 and
 * so on in turn. Its job is `[last, skip, firstBlock, blockLength, ...options]`.
 */
export function blockSource(target: Target, type: ScalarType, shader: BlockShader): string {
  const loads = target.software ? 1 : LOADS_IN_FLIGHT;
  const stride = loads * WORKGROUP_SIZE;
  return `
alias Bits = ${bytesOf(type) === 8 ? "vec2u" : "u32"};
struct Job { last: u32, skip: u32, first_block: u32, block_length: u32, options: vec4u }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> elements: array<Bits>;

fn load(index: u32) -> Bits { return elements[job.skip + min(index, job.last)]; }

${shader.declarations}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(${THREAD_BUILTINS}) {
  let block = job.first_block + ${GROUP_NUMBER};
  let start = ${GROUP_NUMBER} * job.block_length;
  let end = min(start + job.block_length, job.last + 1u);
  ${shader.before}
  var row = start;
  for (; row + ${stride}u <= end; row += ${stride}u) {
    let at = job.skip + row + local_index;
${unroll(loads, (k) => `    let bits${k} = elements[at + ${k * WORKGROUP_SIZE}u];`)}
${unroll(loads, (k) => `    visit(bits${k});`)}
  }
  for (; row < end; row += ${WORKGROUP_SIZE}u) {
    if (row + local_index < end) { visit(load(row + local_index)); }
  }
  ${shader.after}
}`;
}
