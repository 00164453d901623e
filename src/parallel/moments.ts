// Moments of floats, in one pass. Each block sums, in f64, its deviations from a pivot and their
// products. The pivot is the mean of its first 256 elements, so cancellation costs at most 8 bits
// however large the mean is. Blocks are joined exactly.

import { double, highWord } from "../../wgsl/constants.ts";
import { packSwizzles } from "../../wgsl/packs.ts";
import { wgsl } from "../../wgsl/template.ts";
import type { ScalarType } from "../core/values.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import type { Span } from "../run/spans.ts";
import { blockCount, pairedWith } from "./blocks.ts";
import { visitsOf } from "./blocks.wgsl.ts";
import type { Scalars } from "./checks.ts";
import { TURN_PACKS } from "./close_sum.wgsl.ts";
import { type Columns, reduceBlocks } from "./columns.ts";
import { centred, Dyadic, orderedPairs } from "./dyadic.ts";
import { widening } from "./elements.wgsl.ts";
import { addRecords, productTerm, recordLength, totalsBytes, totalsOf } from "./exact_adder.ts";
import { pairwiseSum } from "./float_sums.ts";
import type { Moments } from "./types.ts";

/** Deviations from this size up are scaled by 2^-SCALE_POWER, so that no square overflows. */
const HUGE = 2 ** 480;
const HUGE_SIZE = highWord(HUGE);
const SCALE_POWER = 540;
/** From this many standard deviations up, the deviations give a closer mean than the plain sum. */
const DOMINANT_MEAN = 16;

const RECORD = recordLength(1);
/** Where a record holds its pivot, and its sum of deviations. */
const [PIVOT, SUM] = [1, 2];

/** Declares `pivot_of`, which the whole workgroup calls on the block's first elements. */
const PIVOTING = `
fn size_of(x: double) -> u32 { return x.bits.y & 0x7fffffffu; }

fn pivot_of(index: u32, bits: Bits) -> double {
  let mean = lw_block_reduce_add_f64(index, dmul(value_of(bits), ${double(1 / WORKGROUP_SIZE)}));
  return lw_double_select(mean, ${double(0)}, size_of(mean) >= 0x7ff00000u);
}`;

const BLOCK_COUNT = "column0 = double(vec2u(end - start, 0u));";

/**
 * A block's record for the exact adder; for f64, then a scaled one of its huge deviations, as in
 * Blue's norm. The last column is the plain sum, in the order of `reduce.sum`.
 */
function deviations(type: ScalarType): Columns {
  const scale = double(2 ** -SCALE_POWER);
  const last = type === "f64" ? 2 * RECORD : RECORD;
  const add = (column: number, deviation: string) =>
    `let deviation = ${deviation};
    column${column} = lw_dadd(column${column}, deviation);
    column${column + 1} = lw_dadd(column${column + 1}, lw_dmul(deviation, deviation));`;
  return {
    label: "reduce.moments",
    count: last + 1,
    fixed: type === "f64" ? [0, PIVOT, RECORD, RECORD + PIVOT] : [0, PIVOT],
    type: "f64",
    operator: "add",
    // With `lw_summand`, which branches at each element, an H200 takes twice as long.
    declarations: `${widening(type, "float2double")}${PIVOTING}
var<private> pivot: double;

fn add_usual(x: double) {
  column${last} = lw_dadd(column${last}, x);
  ${add(SUM, "lw_dsub(x, pivot)")}
}`,
    before: wgsl`pivot = lw_opaque(pivot_of(local_index, load(start + local_index)));
  if (local_index == 0u) {
    ${BLOCK_COUNT}
    column${PIVOT} = pivot;
#if ${type === "f64"}
    column${RECORD + PIVOT} = dmul(pivot, ${scale});
#endif
  }`,
    visit: wgsl`let x = value_of(bits);
#if ${type === "f64"}
  if (max(size_of(x), size_of(pivot)) >= ${HUGE_SIZE}) {
    column${last} = lw_dadd(column${last}, x);
    ${add(RECORD + SUM, `dsub(dmul(x, ${scale}), dmul(pivot, ${scale}))`)}
    return;
  }
#endif
  add_usual(x);`,
    ...type === "f64" ? { turn: checkSizesOnce } : { apart: RECORD },
  };
}

/** A turn of doubles that are none of them huge needs no branch for each. */
function checkSizesOnce(visits: string, isLong: boolean): string {
  const swizzles = packSwizzles(8);
  const elements = TURN_PACKS.split(", ").flatMap((pack) =>
    swizzles.map((each) => `double(${pack}.${each})`)
  );
  const largest = elements.reduce((size, x) => `max(${size}, size_of(${x}))`, "size_of(pivot)");
  return isLong ? visits : `    if (${largest} < ${HUGE_SIZE}) {
      ${elements.map((x) => `add_usual(${x});`).join("\n      ")}
    } else {
${visitsOf(swizzles, true)}
    }`;
}

/** Kept, so that a call neither writes the WGSL anew nor compares it with that in the cache. */
const deviationsByType: Partial<Record<ScalarType, Columns>> = {};

/** The exact totals of each of a block's records, and the plain total of any column. */
async function totalsOfRecords(x: Scalars, columns: Columns, outputs: number, others?: Span) {
  const { context } = x;
  const layout = { blocks: blockCount(x.length), outputs, stride: columns.count };
  const length = recordLength(outputs);
  const exactTotals: Promise<ArrayBuffer>[] = [];
  const plainTotals = reduceBlocks(x, columns, { others }, (span) => {
    for (let first = 0; first + length <= columns.count; first += length) {
      const totals = context.result(totalsBytes(outputs));
      addRecords(context, { ...layout, span, first }, totals.span);
      exactTotals.push(totals.contents);
    }
  });
  const [joined, ...digits] = await Promise.all([plainTotals, ...exactTotals]);
  return {
    exact: digits.map((bytes) => totalsOf(new BigInt64Array(bytes))),
    plain: (column: number) =>
      pairwiseSum(new Float64Array(joined).filter((_, at) => at % columns.count === column)),
  };
}

/**
 * The mean and variance of a float array.
 *
 * Domain:  every value. An infinity or NaN gives that mean, and a NaN variance.
 * Error:   the mean is `reduce.sum` over the count, unless that overflows or the deviations give a
 *          closer one. It is within 2e-14 of the mean magnitude.
 */
export async function floatMoments(x: Scalars): Promise<Moments> {
  const { length: count, type } = x;
  if (count === 0) return { count, mean: NaN, variance: NaN };
  const columns = deviationsByType[type] ??= deviations(type);
  const { exact: [usual, huge], plain } = await totalsOfRecords(x, columns, 1);

  // The exact adder knows no infinity or NaN, but the plain sums do.
  const rough = plain(SUM) + (huge ? plain(RECORD + SUM) : 0);
  if (!Number.isFinite(rough)) return { count, mean: rough, variance: NaN };
  const [sum, squares] = usual.map((total, term) =>
    huge ? total.plus(huge[term].times(new Dyadic(1n, (term + 1) * SCALE_POWER))) : total
  );
  const spread = centred(count, sum, sum, squares);
  // Squares that underflow can leave the difference a little below zero.
  const variance = Math.max(0, spread.over(orderedPairs(count)));
  const [byDeviations, bySum] = [sum.over(BigInt(count)), plain(columns.count - 1) / count];
  const isDominant = sum.times(sum).minus(spread.times(Dyadic.of(DOMINANT_MEAN ** 2))).units > 0n &&
    Math.abs(byDeviations) > 1 / HUGE;
  return { count, mean: isDominant || !Number.isFinite(bySum) ? byDeviations : bySum, variance };
}

/** The columns of a record of two outputs that hold their sums, and the sum of their product. */
const [FIRST_SUM, SECOND_SUM, PRODUCT] = [0, 1, productTerm(2, 0, 1)].map((term) => 3 + term);

function crossDeviations(type: ScalarType): Columns {
  const { arrays, declarations } = pairedWith(type);
  return {
    label: "reduce.covariance",
    count: recordLength(2),
    fixed: [...Array(recordLength(2)).keys()].filter((k) =>
      ![FIRST_SUM, SECOND_SUM, PRODUCT].includes(k)
    ),
    type: "f64",
    operator: "add",
    arrays,
    declarations: `${declarations}${
      widening(type)
    }${PIVOTING}\nvar<private> pivots: array<double, 2>;`,
    before: `pivots[0] = pivot_of(local_index, load(start + local_index));
  pivots[1] = pivot_of(local_index, other(start + local_index));
  if (local_index == 0u) {
    ${BLOCK_COUNT}
    column1 = pivots[0];
    column2 = pivots[1];
  }`,
    visit: `let first = dsub(value_of(bits), pivots[0]);
  let second = dsub(value_of(other(index)), pivots[1]);
  column${FIRST_SUM} = dadd(column${FIRST_SUM}, first);
  column${SECOND_SUM} = dadd(column${SECOND_SUM}, second);
  column${PRODUCT} = dadd(column${PRODUCT}, dmul(first, second));`,
  };
}

/** The sample covariance of two float arrays; NaN if a block's products are not finite. */
export async function floatCovariance(x: Scalars, y: Scalars): Promise<number> {
  const { exact: [terms], plain } = await totalsOfRecords(x, crossDeviations(x.type), 2, y);
  if (x.length === 0 || !Number.isFinite(plain(PRODUCT))) return NaN;
  const products = terms[productTerm(2, 0, 1)];
  return centred(x.length, terms[0], terms[1], products).over(orderedPairs(x.length));
}
