import { type Target, unroll } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import type { ProgramSource } from "../gpu/context.ts";
import type { ScalarType } from "../kernel/types.ts";
import { WGSL_TYPES } from "../link/literal.ts";
import { blockLengthFor, runBlocks } from "./blocks.ts";
import { blockSource } from "./blocks.wgsl.ts";
import { reserveResult } from "./mailbox.ts";

/** A reduction of each block to a few 64-bit values, its columns. */
export interface Columns {
  /** With the array's type, tells it from every other reduction. */
  readonly name: string;
  readonly count: number;
  readonly type: "f64" | "u64";
  readonly operator: "add" | "min";
  /** WGSL for a column before any element. */
  readonly identity: string;
  /** WGSL statements that bring an element's `bits` into `column0`, `column1` and so on. */
  readonly visit: string;
  readonly declarations?: string;
  /** Two words, which its WGSL reads as `job.options.xy`. */
  readonly options?: readonly [number, number];
  /** Statements before the visits. */
  readonly before?: string;
}

function columnsSource(target: Target, elementType: ScalarType, columns: Columns): ProgramSource {
  const { count, type, operator, identity, visit, before = "" } = columns;
  const names = Array.from({ length: count }, (_, k) => `column${k}`);
  const source = blockSource(target, elementType, {
    declarations: `
@group(0) @binding(2) var<storage, read_write> results: array<${WGSL_TYPES[type]}>;
${unroll(count, (k) => `var<private> ${names[k]}: ${WGSL_TYPES[type]};`)}
${columns.declarations ?? ""}

fn visit(bits: Bits) {
  ${visit}
}`,
    before: `${unroll(count, (k) => `${names[k]} = ${identity};`)}
  ${before}`,
    after: `var columns = array(${names.join(", ")});
  for (var k = 0u; k < ${count}u; k++) {
    let total = lw_workgroup_${operator}_${type}(local_index, columns[k]);
    if (local_index == 0u) { results[job.options.z + block * ${count}u + k] = total; }
  }`,
  });
  return { source, access: ["read", "read_write"] };
}

/** Writes the columns of each block of `x` in turn to `buffer`, from `byteOffset` on. */
export function writeColumns(
  x: DeviceArray<ScalarType>,
  columns: Columns,
  blockLength: number,
  { buffer, byteOffset }: { buffer: GPUBuffer; byteOffset: number },
): void {
  const program = x.context.program(
    `reduce ${columns.name} of ${x.type}`,
    (target) => columnsSource(target, x.type, columns),
  );
  const options = [...columns.options ?? [0, 0], byteOffset / 8, 0];
  runBlocks(x, { program, blockLength, options, buffers: [buffer] });
}

/** The columns of each block of `x` in turn: 8 KiB a column for up to 2^28 elements. */
export function reduceBlocks(x: DeviceArray<ScalarType>, columns: Columns): Promise<ArrayBuffer> {
  const blockLength = blockLengthFor(x.length);
  const room = reserveResult(x.context, 8 * columns.count * Math.ceil(x.length / blockLength));
  writeColumns(x, columns, blockLength, room);
  return room.result;
}
