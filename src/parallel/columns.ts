import { double } from "../../wgsl/constants.ts";
import { type Target, unroll } from "../../wgsl/template.ts";
import { WGSL_TYPES } from "../core/literal.ts";
import type { ScalarType } from "../core/values.ts";
import type { DeviceArray } from "../gpu/array.ts";
import type { ParamValues } from "../run/params.ts";
import { shader, WORKGROUP_SIZE } from "../run/shader.ts";
import type { Span } from "../run/spans.ts";
import { blockCount, visitBlocks } from "./blocks.ts";
import type { BlockSpec } from "./blocks.wgsl.ts";
import { repeating } from "./elements.wgsl.ts";

/**
 * A reduction of each block to a few 64-bit values, its columns. It picks a shader, so its functions
 * are made once.
 */
export interface Columns
  extends Pick<BlockSpec, "label" | "params" | "declarations" | "before" | "turn"> {
  readonly arrays?: BlockSpec["arrays"];
  readonly count: number;
  /** The columns that are not joined, because the first thread has their whole value. */
  readonly fixed?: readonly number[];
  /** A column that adds a turn's elements to each other first. A `turn` is a quicker way to the same bits. */
  readonly apart?: number;
  readonly type: "f64" | "u64";
  readonly operator: "add" | "min";
  /** WGSL statements that bring an element's `bits`, at `index`, into `column0`, `column1` and so on. */
  readonly visit: string;
}

/** WGSL for a column before any element. A float sum starts at -0, which adds nothing even to -0. */
export function identityOf({ type, operator }: Pick<Columns, "type" | "operator">): string {
  if (type === "f64") return `lw_opaque(${double(-0)})`;
  return operator === "add" ? "ull(0u)" : "ulonglong(0xffffffffu, 0xffffffffu)";
}

function columnsSpec(target: Target, _: ScalarType, columns: Columns): BlockSpec {
  const { label, params, count, type, operator, visit, before = "", apart } = columns;
  const sumApart = (visits: string): string =>
    `    let before = column${apart};
    column${apart} = ${identityOf(columns)};
${visits}
    column${apart} = lw_dadd(before, column${apart});`;
  const turn = (target.fxc ? undefined : columns.turn) ??
    (apart === undefined ? undefined : sumApart);
  const names = Array.from({ length: count }, (_, k) => `column${k}`);
  // Emulated doubles are long code, worth inlining only for a plain sum.
  const isPlainSum = count === 1 && !turn && !columns.arrays;
  const isLong = target.software || (type === "f64" && !target.f64 && !isPlainSum);
  const fixed = (columns.fixed ?? []).reduce((mask, k) => mask | (1 << k), 0);
  const finish = `
    var total = columns[k];
    if (((${fixed}u >> k) & 1u) == 0u) { total = lw_block_reduce_${operator}_${type}(local_index, total); }
    if (local_index == 0u) { records[block * ${count}u + k] = total; }`;
  return {
    label,
    params,
    arrays: { records: { type: WGSL_TYPES[type], access: "read_write" }, ...columns.arrays },
    declarations: `
${unroll(count, (k) => `var<private> ${names[k]}: ${WGSL_TYPES[type]};`)}
${columns.declarations}

fn visit(bits: Bits, index: u32) {
  ${visit}
}`,
    isLong,
    before: `${unroll(count, (k) => `${names[k]} = ${identityOf(columns)};`)}
  ${before}`,
    turn,
    after: `var columns = array(${names.join(", ")});
  ${repeating(isLong)("k", count, finish)}`,
  };
}

/** A workgroup joins one column of 256 blocks, pairwise. */
const join = shader((_, type: Columns["type"], operator: Columns["operator"]) => ({
  label: "the join of a reduction",
  params: { blocks: "u32", columns: "u32" },
  arrays: {
    records: { type: WGSL_TYPES[type], access: "read" },
    joined: { type: WGSL_TYPES[type], access: "write" },
  },
  main: `
  let block = group / params.columns * ${WORKGROUP_SIZE}u + local_index;
  var own = ${identityOf({ type, operator })};
  if (block < params.blocks) { own = records[block * params.columns + group % params.columns]; }
  let total = lw_block_reduce_${operator}_${type}(local_index, own);
  if (local_index == 0u) { joined[group] = total; }`,
}));

/**
 * The columns of each run of 256 blocks of `x` in turn. `values` are for their parameters and arrays. `more` may
 * add work to the same submit, from the temporary that then holds the columns of each block.
 */
export function reduceBlocks<C extends Columns>(
  x: DeviceArray<ScalarType>,
  columns: C,
  values: NoInfer<ParamValues<C["params"]>> & Readonly<Record<string, unknown>>,
  more?: (records: Span) => void,
): Promise<ArrayBuffer> {
  const { context } = x;
  const { count, type, operator } = columns;
  const blocks = blockCount(x.length);
  if (blocks === 0) return context.wait(Promise.resolve(new ArrayBuffer(0)));
  const groups = count * Math.ceil(blocks / WORKGROUP_SIZE);
  return context.recorder.batch(() => {
    const records = context.recorder.temporary(8 * count * blocks);
    const { span: joined, contents } = context.result(8 * groups);
    visitBlocks(x, columnsSpec, columns, { ...values as object, records });
    context.dispatch(join(type, operator), groups, { blocks, columns: count, records, joined });
    more?.(records);
    return contents;
  });
}
