import { type Target, unroll } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import type { ProgramSource } from "../gpu/context.ts";
import type { ScalarType } from "../kernel/types.ts";
import { WGSL_TYPES } from "../link/literal.ts";
import { readScratch, runBlocks } from "./blocks.ts";
import { BLOCK_LENGTH, blockSource } from "./blocks.wgsl.ts";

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
    if (local_index == 0u) { results[block * ${count}u + k] = total; }
  }`,
  });
  return { source, access: ["read", "read_write"] };
}

/** A scratch buffer with the columns of each block of `x` in turn. `x` is not empty. */
export function writeColumns(
  x: DeviceArray<ScalarType>,
  columns: Columns,
  options: readonly number[] = [],
): GPUBuffer {
  const { context, type, length } = x;
  const program = context.program(
    `reduce ${columns.name} of ${type}`,
    (target) => columnsSource(target, type, columns),
  );
  const results = context.scratch(8 * columns.count * Math.ceil(length / BLOCK_LENGTH));
  runBlocks(x, program, options, [results]);
  return results;
}

/** The columns of each block of `x` in turn: 64 KiB a column for a GiB of f32. */
export function reduceBlocks(
  x: DeviceArray<ScalarType>,
  columns: Columns,
  options?: readonly number[],
): Promise<ArrayBuffer> {
  if (x.length === 0) return x.context.read(x);
  return readScratch(x.context, writeColumns(x, columns, options));
}
