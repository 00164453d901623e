import { type Context, WORKGROUP_SIZE } from "../gpu/context.ts";
import { Dyadic } from "./dyadic.ts";
import { DIGITS, exactAdderSource, LOWEST_EXPONENT } from "./exact_adder.wgsl.ts";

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

/** Blocks' records on the GPU. Each starts `stride` entries after the last. */
export interface Records {
  readonly buffer: GPUBuffer;
  readonly blocks: number;
  readonly outputs: number;
  readonly stride: number;
}

export function totalsBytes(outputs: number): number {
  return 8 * DIGITS * termCount(outputs);
}

/** Adds `records` into `totals`, which start zeroed. */
export function addRecords(context: Context, records: Records, totals: GPUBufferBinding): void {
  const { buffer, blocks, outputs, stride } = records;
  const terms = termCount(outputs);
  const adder = context.program("the exact adder", exactAdderSource);
  const groups = terms * Math.ceil(blocks / WORKGROUP_SIZE);
  context.dispatch(adder, [blocks, outputs, terms, stride], [{ buffer }, totals], groups);
}

/** Each term's total, from the digits that {@link addRecords} leaves. */
export function totalsOf(digits: BigInt64Array): Dyadic[] {
  return Array.from({ length: digits.length / DIGITS }, (_, term) => {
    const own = digits.subarray(term * DIGITS, (term + 1) * DIGITS);
    return new Dyadic(own.reduceRight((high, digit) => (high << 16n) + digit, 0n), LOWEST_EXPONENT);
  });
}
