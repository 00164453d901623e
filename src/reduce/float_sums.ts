import { double, doubleBits, u32 } from "../../wgsl/constants.ts";
import { wgsl } from "../../wgsl/template.ts";
import type { DeviceArray } from "../gpu/array.ts";
import { WORKGROUP_SIZE } from "../gpu/context.ts";
import type { ScalarType } from "../kernel/types.ts";
import { readScratch, SHORTEST_BLOCK } from "./blocks.ts";
import { type Columns, reduceBlocks, writeColumns } from "./columns.ts";
import { centred, Dyadic, orderedPairs } from "./dyadic.ts";
import { addRecords, totalsBytes, totalsOf } from "./exact_adder.ts";
import type { Moments } from "./types.ts";

/** Deviations from this size up are scaled by 2^-SCALE_POWER, so that no square overflows. */
const HUGE = 2 ** 480;
const SCALE_POWER = 540;

const doubleSums = (type: ScalarType) =>
  ({
    type: "f64",
    operator: "add",
    identity: double(-0),
    declarations: `fn value_of(bits: Bits) -> double {
  return ${type === "f32" ? "float2double(bitcast<f32>(bits))" : "double(bits)"};
}`,
  }) as const;

/**
 * The sum of a float array.
 *
 * Method:  in f64. A thread adds its 128 to 1024 elements in turn; threads, then blocks, pairwise.
 * Domain:  every value, as IEEE 754 addition has it.
 * Error:   at most (a thread's elements + 20) 2^-53 of the sum of magnitudes.
 */
export async function floatSum(x: DeviceArray<ScalarType>): Promise<number> {
  const visit = "column0 = dadd(column0, value_of(bits));";
  const columns = { ...doubleSums(x.type), name: "sum", count: 1, visit };
  const sums = new Float64Array(await reduceBlocks(x, columns));
  for (let gap = 1; gap < sums.length; gap *= 2) {
    for (let at = 0; at + gap < sums.length; at += 2 * gap) sums[at] += sums[at + gap];
  }
  return sums[0] ?? 0;
}

/** A block's record for the exact adder; for f64, then the same two sums of huge deviations. */
function deviations(type: ScalarType): Columns {
  const sums = doubleSums(type);
  const scale = double(2 ** -SCALE_POWER);
  const add = (column: number, deviation: string) =>
    `let deviation = ${deviation};
    column${column} = dadd(column${column}, deviation);
    column${column + 1} = dadd(column${column + 1}, dmul(deviation, deviation));`;
  return {
    ...sums,
    name: "moments",
    count: type === "f64" ? 6 : 4,
    declarations: `${sums.declarations}
var<private> pivot: double;
fn size_of(x: double) -> u32 { return x.bits.y & 0x7fffffffu; }`,
    before: `let share = dmul(value_of(load(start + local_index)), ${double(1 / WORKGROUP_SIZE)});
  pivot = lw_workgroup_add_f64(local_index, share);
  if (size_of(pivot) >= 0x7ff00000u) { pivot = ${double(0)}; }
  if (local_index == 0u) {
    column0 = double(vec2u(end - start, 0u));
    column1 = pivot;
  }`,
    visit: wgsl`let x = value_of(bits);
#if ${type === "f64"}
  if (max(size_of(x), size_of(pivot)) >= ${u32(doubleBits(HUGE) >> 32n)}) {
    ${add(4, `dsub(dmul(x, ${scale}), dmul(pivot, ${scale}))`)}
    return;
  }
#endif
  ${add(2, "dsub(x, pivot)")}`,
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
  const stride = columns.count;
  const blocks = Math.ceil(count / SHORTEST_BLOCK);
  const buffer = context.scratch(8 * stride * blocks);
  writeColumns(x, columns, SHORTEST_BLOCK, { buffer, byteOffset: 0 });
  const digits = context.scratch(totalsBytes(1), true);
  addRecords(context, { buffer, blocks, outputs: 1, stride }, { buffer: digits });
  const bytes = await Promise.all([readScratch(context, buffer), readScratch(context, digits)]);

  const records = new Float64Array(bytes[0]);
  let [sum, squares] = totalsOf(new BigInt64Array(bytes[1]));
  let notFinite = 0;
  // Infinities, NaN and huge deviations are rare, and are left to the host.
  for (let at = 0; at < records.length; at += stride) {
    const huge = x.type === "f64" ? records[at + 4] : 0;
    if (!Number.isFinite(records[at + 2] + huge)) notFinite += records[at + 2] + huge;
    else if (x.type === "f64" && records[at + 5] > 0) {
      const scale = new Dyadic(1n, SCALE_POWER);
      const offset = Dyadic.of(huge).times(scale);
      const crossTerm = Dyadic.of(records[at + 1]).times(offset.plus(offset));
      sum = sum.plus(offset);
      squares = squares.plus(crossTerm).plus(Dyadic.of(records[at + 5]).times(scale).times(scale));
    }
  }
  if (notFinite !== 0) return { count, mean: notFinite, variance: NaN };
  // Squares that underflow can leave the difference a little below zero.
  const variance = Math.max(0, centred(count, sum, sum, squares).over(orderedPairs(count)));
  return { count, mean: sum.over(BigInt(count)), variance };
}
