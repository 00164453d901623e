import type { Context } from "../run/context.ts";
import { WORKGROUP_SIZE } from "../run/shader.ts";
import type { Span } from "../run/spans.ts";
import { Dyadic } from "./dyadic.ts";
import { DIGITS, exactAdder, LOWEST_EXPONENT } from "./exact_adder.wgsl.ts";

/**
 * The terms that are summed: each output, then the product of each two, row by row of
 * the lower triangle.
 */
export function termCount(outputs: number): number {
  return productTerm(outputs, outputs, 0);
}

export function productTerm(outputs: number, a: number, b: number): number {
  const row = Math.max(a, b);
  return outputs + row * (row + 1) / 2 + Math.min(a, b);
}

/**
 * A block's record, in 8-byte entries: its number of samples, each output's pivot, then the terms of
 * the deviations from those pivots.
 */
export function recordLength(outputs: number): number {
  return 1 + outputs + termCount(outputs);
}

/** Blocks' records on the GPU. They start at entry `first`, and then `stride` entries apart. */
export interface Records {
  readonly span: Span;
  readonly blocks: number;
  readonly outputs: number;
  readonly first: number;
  readonly stride: number;
}

export function totalsBytes(outputs: number): number {
  return 8 * DIGITS * termCount(outputs);
}

/** Adds `records` into `totals`, which start zeroed. */
export function addRecords(context: Context, records: Records, totals: Span): void {
  const { span, ...layout } = records;
  const terms = termCount(layout.outputs);
  const groups = terms * Math.ceil(layout.blocks / WORKGROUP_SIZE);
  context.dispatch(exactAdder(), groups, { ...layout, terms, records: span, totals });
}

/** Each term's total, from the digits that the adder leaves. */
export function totalsOf(digits: BigInt64Array): Dyadic[] {
  const words = new Uint32Array(digits.buffer, digits.byteOffset, 2 * digits.length);
  return Array.from({ length: digits.length / DIGITS }, (_, term) => {
    // Nearly all digits are 0. Their words are quick to skip, and later arithmetic stays short.
    const isZero = (at: number) => (words[2 * at] | words[2 * at + 1]) === 0;
    let [begin, end] = [term * DIGITS, (term + 1) * DIGITS];
    while (begin < end && isZero(begin)) begin++;
    while (begin < end && isZero(end - 1)) end--;
    const units = digits.subarray(begin, end).reduceRight(
      (high, digit) => (high << 16n) + digit,
      0n,
    );
    return new Dyadic(units, units === 0n ? 0 : LOWEST_EXPONENT + 16 * (begin - term * DIGITS));
  });
}
