import { double, doubleBits, u32 } from "../../wgsl/constants.ts";
import { wgsl } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import type { ScalarType } from "../core/values.ts";
import { blockCount } from "./blocks.ts";
import { CLOSE_SUM, TURN_PACKS } from "./close_sum.wgsl.ts";
import { type Columns, identityOf, reduceBlocks } from "./columns.ts";
import { centred, Dyadic, orderedPairs } from "./dyadic.ts";
import { addRecords, recordLength, totalsBytes, totalsOf } from "./exact_adder.ts";
import type { Moments } from "./types.ts";

/** Deviations from this size up are scaled by 2^-SCALE_POWER, so that no square overflows. */
const HUGE = 2 ** 480;
const SCALE_POWER = 540;

const doubleSums = (type: ScalarType) =>
  ({
    type: "f64",
    operator: "add",
    declarations: `fn value_of(bits: Bits) -> double {
  return ${type === "f32" ? "float2double(bitcast<f32>(bits))" : "double(bits)"};
}`,
  }) as const;

/** A turn's floats are added as integers where that gives the same bits. */
const closeTurn = (visits: string): string =>
  `    let before = column0;
    let close = close_sum(${TURN_PACKS});
    column0 = close.value;
    if (!close.is_exact) {
      column0 = ${identityOf({ type: "f64", operator: "add" })};
${visits}
    }
    column0 = dadd(before, column0);`;

function sumColumns(type: ScalarType): Columns {
  const visit = "column0 = dadd(column0, value_of(bits));";
  const columns = { ...doubleSums(type), label: "reduce.sum", count: 1, visit };
  if (type === "f64") return columns;
  return { ...columns, declarations: columns.declarations + CLOSE_SUM, turn: closeTurn };
}

/**
 * The sum of a float array.
 *
 * Method:  in f64. A thread adds its 128 elements in turn, f32 ones in groups of 16. Threads, then
 *          blocks, are added pairwise.
 * Domain:  every value, as IEEE 754 addition has it.
 * Error:   at most 160 times 2^-53 of the sum of magnitudes.
 */
export async function floatSum(x: DeviceArray<ScalarType>): Promise<number> {
  const sums = new Float64Array(await reduceBlocks(x, sumColumns(x.type), {}));
  for (let gap = 1; gap < sums.length; gap *= 2) {
    for (let at = 0; at + gap < sums.length; at += 2 * gap) sums[at] += sums[at + gap];
  }
  return sums[0] ?? 0;
}

const RECORD = recordLength(1);
/** Where a record holds its pivot, and its sum of deviations. */
const [PIVOT, SUM] = [1, 2];

/** A block's record for the exact adder; for f64, then a scaled one of its huge deviations. */
function deviations(type: ScalarType): Columns {
  const sums = doubleSums(type);
  const scale = double(2 ** -SCALE_POWER);
  const add = (column: number, deviation: string) =>
    `let deviation = ${deviation};
    column${column} = dadd(column${column}, deviation);
    column${column + 1} = dadd(column${column + 1}, dmul(deviation, deviation));`;
  return {
    ...sums,
    label: "reduce.moments",
    count: type === "f64" ? 2 * RECORD : RECORD,
    declarations: `${sums.declarations}
var<private> pivot: double;
fn size_of(x: double) -> u32 { return x.bits.y & 0x7fffffffu; }`,
    before: wgsl`let share = dmul(value_of(load(start + local_index)), ${
      double(1 / WORKGROUP_SIZE)
    });
  pivot = lw_block_reduce_add_f64(local_index, share);
  if (size_of(pivot) >= 0x7ff00000u) { pivot = ${double(0)}; }
  if (local_index == 0u) {
    column0 = double(vec2u(end - start, 0u));
    column${PIVOT} = pivot;
#if ${type === "f64"}
    column${RECORD + PIVOT} = dmul(pivot, ${scale});
#endif
  }`,
    visit: wgsl`let x = value_of(bits);
#if ${type === "f64"}
  if (max(size_of(x), size_of(pivot)) >= ${u32(doubleBits(HUGE) >> 32n)}) {
    ${add(RECORD + SUM, `dsub(dmul(x, ${scale}), dmul(pivot, ${scale}))`)}
    return;
  }
#endif
  ${add(SUM, "dsub(x, pivot)")}`,
  };
}

/**
 * The mean and variance of a float array, in one pass.
 *
 * Method:  each block sums, in f64, its deviations from a pivot and their squares. The pivot is the
 *          mean of its first 256 elements, so cancellation costs at most 8 bits however large the
 *          mean is. Huge deviations are summed apart, as in Blue's norm. Blocks are joined exactly.
 * Domain:  every value. An infinity or NaN gives that mean, and a NaN variance.
 */
export async function floatMoments(x: DeviceArray<ScalarType>): Promise<Moments> {
  const { context, length: count } = x;
  if (count === 0) return { count, mean: NaN, variance: NaN };
  const columns = deviations(x.type);
  const layout = { blocks: blockCount(count), outputs: 1, stride: columns.count };
  const exactTotals: Promise<ArrayBuffer>[] = [];
  const plainTotals = reduceBlocks(x, columns, {}, (span) => {
    for (let first = 0; first < columns.count; first += RECORD) {
      const totals = context.result(totalsBytes(1));
      addRecords(context, { ...layout, span, first }, totals.span);
      exactTotals.push(totals.contents);
    }
  });
  const [joined, ...digits] = await Promise.all([plainTotals, ...exactTotals]);

  // The exact adder knows no infinity or NaN, but the plain sums do.
  const plain = new Float64Array(joined).filter((_, at) => at % RECORD === SUM).reduce((a, b) =>
    a + b
  );
  if (!Number.isFinite(plain)) return { count, mean: plain, variance: NaN };
  const [usual, huge] = digits.map((bytes) => totalsOf(new BigInt64Array(bytes)));
  const [sum, squares] = usual.map((total, term) =>
    huge ? total.plus(huge[term].times(new Dyadic(1n, (term + 1) * SCALE_POWER))) : total
  );
  // Squares that underflow can leave the difference a little below zero.
  const variance = Math.max(0, centred(count, sum, sum, squares).over(orderedPairs(count)));
  return { count, mean: sum.over(BigInt(count)), variance };
}
