import type { ScalarType } from "../core/values.ts";
import { pairedWith } from "./blocks.ts";
import type { Scalars } from "./checks.ts";
import { CLOSE_SUM, TURN_PACKS } from "./close_sum.wgsl.ts";
import { type Columns, identityOf, reduceBlocks } from "./columns.ts";
import { widening } from "./elements.wgsl.ts";

const ONE_SUM = { count: 1, type: "f64", operator: "add" } as const;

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
  const value = type === "f32" ? "float2double(bitcast<f32>(bits))" : "double(bits)";
  const columns = { ...ONE_SUM, label: "reduce.sum", visit: `column0 = dadd(column0, ${value});` };
  if (type === "f64") return { ...columns, declarations: "" };
  return { ...columns, declarations: CLOSE_SUM, apart: 0, turn: closeTurn };
}

/**
 * The sum of a float array.
 *
 * Method:  in f64. A thread adds its 128 elements in turn, f32 ones in groups of 16. Threads, then
 *          blocks, are added pairwise.
 * Domain:  every value, as IEEE 754 addition has it.
 * Error:   at most 160 times 2^-53 of the sum of magnitudes.
 */
export async function floatSum(x: Scalars): Promise<number> {
  return pairwiseSum(new Float64Array(await reduceBlocks(x, sumColumns(x.type), {})));
}

/** Finishes the tree that the GPU began, in place. */
export function pairwiseSum(sums: Float64Array): number {
  for (let gap = 1; gap < sums.length; gap *= 2) {
    for (let at = 0; at + gap < sums.length; at += 2 * gap) sums[at] += sums[at + gap];
  }
  return sums[0] ?? 0;
}

/** The sum of the products of two float arrays, each rounded to f64, with the error of a sum. */
export async function floatDot(x: Scalars, others: Scalars): Promise<number> {
  const { arrays, declarations } = pairedWith(x.type);
  const columns = {
    ...ONE_SUM,
    label: "reduce.dot",
    arrays,
    declarations: declarations + widening(x.type),
    visit: "column0 = dadd(column0, dmul(value_of(bits), value_of(other(index))));",
  };
  return pairwiseSum(new Float64Array(await reduceBlocks(x, columns, { others })));
}
