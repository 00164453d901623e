import { double } from "../../wgsl/constants.ts";
import { type Target, unroll } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { type ProgramSource, type Step, WORKGROUP_SIZE } from "../gpu/context.ts";
import type { ScalarType } from "../kernel/types.ts";
import { WGSL_TYPES } from "../core/literal.ts";
import { blockCount, blockSteps } from "./blocks.ts";
import type { BlockShader } from "./blocks.wgsl.ts";
import { reserveResult } from "./mailbox.ts";

/** A reduction of each block to a few 64-bit values, its columns. */
export interface Columns extends Pick<BlockShader, "before" | "turn"> {
  /** With the array's type, tells it from every other reduction. */
  readonly name: string;
  readonly count: number;
  readonly type: "f64" | "u64";
  readonly operator: "add" | "min";
  /** WGSL statements that bring an element's `bits` into `column0`, `column1` and so on. */
  readonly visit: string;
  readonly declarations: string;
  /** Words that its WGSL reads as `job.options`. */
  readonly options?: readonly number[];
}

/** WGSL for a column before any element. A float sum starts at -0, which adds nothing even to -0. */
export function identityOf({ type, operator }: Pick<Columns, "type" | "operator">): string {
  if (type === "f64") return double(-0);
  return operator === "add" ? "ull(0u)" : "ulonglong(0xffffffffu, 0xffffffffu)";
}

function columnsShader(target: Target, columns: Columns): BlockShader {
  const { count, type, operator, visit, before = "", turn } = columns;
  const names = Array.from({ length: count }, (_, k) => `column${k}`);
  // Emulated doubles are long code, worth inlining only for a plain sum.
  const isPlainSum = count === 1 && !turn;
  return {
    declarations: `
@group(0) @binding(2) var<storage, read_write> records: array<${WGSL_TYPES[type]}>;
${unroll(count, (k) => `var<private> ${names[k]}: ${WGSL_TYPES[type]};`)}
${columns.declarations}

fn visit(bits: Bits) {
  ${visit}
}`,
    access: ["read_write"],
    isLong: target.software || (type === "f64" && !target.f64 && !isPlainSum),
    before: `${unroll(count, (k) => `${names[k]} = ${identityOf(columns)};`)}
  ${before}`,
    turn,
    after: `var columns = array(${names.join(", ")});
  for (var k = 0u; k < ${count}u; k++) {
    let total = lw_workgroup_${operator}_${type}(local_index, columns[k]);
    if (local_index == 0u) { records[block * ${count}u + k] = total; }
  }`,
  };
}

/** A workgroup joins one column of 256 blocks, pairwise. Its job is `[blocks, columns]`. */
const joinSource = (columns: Columns): ProgramSource => ({
  access: ["read", "read_write"],
  source: `
struct Job { blocks: u32, columns: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> records: array<${WGSL_TYPES[columns.type]}>;
@group(0) @binding(2) var<storage, read_write> joined: array<${WGSL_TYPES[columns.type]}>;

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local_index: u32) {
  let block = group.x / job.columns * ${WORKGROUP_SIZE}u + local_index;
  var own = ${identityOf(columns)};
  if (block < job.blocks) { own = records[block * job.columns + group.x % job.columns]; }
  let total = lw_workgroup_${columns.operator}_${columns.type}(local_index, own);
  if (local_index == 0u) { joined[group.x] = total; }
}`,
});

/**
 * The columns of each run of 256 blocks of `x` in turn. `more` gives further steps for the same
 * submit, from the buffer that then holds the columns of each block.
 */
export function reduceBlocks(
  x: DeviceArray<ScalarType>,
  columns: Columns,
  more: (records: GPUBuffer) => Step[] = () => [],
): Promise<ArrayBuffer> {
  const { context } = x;
  const { name, count, type, operator, options = [] } = columns;
  const blocks = blockCount(x.length);
  if (blocks === 0) return context.monitor.settle(Promise.resolve(new ArrayBuffer(0)));
  const groups = count * Math.ceil(blocks / WORKGROUP_SIZE);
  const records = { buffer: context.scratch(8 * count * blocks) };
  const { binding, result } = reserveResult(context, 8 * groups);
  const shader = (target: Target) => columnsShader(target, columns);
  const join = context.program(`join ${type} by ${operator}`, () => joinSource(columns));
  context.dispatchAll([
    ...blockSteps(x, { name, shader, options, bindings: [records] }),
    { program: join, job: [blocks, count], bindings: [records, binding], groups },
    ...more(records.buffer),
  ]);
  context.buffers.release(records.buffer);
  return result;
}
