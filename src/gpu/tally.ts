// The host's side of a tally. Where bins are few, threads would queue at them, so each bin is
// several copies side by side, and its value is their sum.

import { BIN_WORDS, SUM_WORDS, UNIT_POWER } from "../../wgsl/tally.wgsl.ts";
import { nearestInteger } from "../core/rounding.ts";

const MAX_COPIES = 256;
/** Bins are copied until there are about this many in all. */
const ENOUGH_COPIES = 2 ** 13;
const WORD = 2 ** 32;

export const COPY_BYTES = 4 * BIN_WORDS;

/** The size of one bin of a tally that has `bins`. Its copies are a power of two. */
export function binBytes(bins: number): number {
  const copies = 2 ** Math.floor(Math.log2(ENOUGH_COPIES / bins));
  return COPY_BYTES * Math.max(1, Math.min(MAX_COPIES, copies));
}

/** Makes each of the first `length` of `digits` a word. */
function carry(digits: Float64Array, length: number): void {
  for (let [k, carried] = [0, 0]; k < length; k++) {
    const sum = digits[k] + carried;
    carried = Math.floor(sum / WORD);
    digits[k] = sum - carried * WORD;
  }
}

/**
 * Adds up the copies of each of `count` sums, and gives `visit` its sign and the words of its size. A
 * copy is `width` words, of which the first `length` are an integer. Any others are only added.
 */
export function forEachSum(
  words: Uint32Array,
  count: number,
  width: number,
  length: number,
  visit: (sign: number, size: Float64Array, at: number) => void,
): void {
  const digits = new Float64Array(width);
  const stride = words.length / count;
  for (let at = 0; at < count; at++) {
    digits.fill(0);
    for (let k = 0; k < stride; k++) digits[k % width] += words[at * stride + k];
    carry(digits, length);
    const sign = digits[length - 1] < WORD / 2 ? 1 : -1;
    if (sign < 0) {
      for (let k = 0; k < length; k++) digits[k] = -digits[k];
      carry(digits, length);
    }
    visit(sign, digits, at);
  }
}

/** The double nearest a bin of this size. */
function rounded(digits: Float64Array): number {
  if (digits[SUM_WORDS] !== 0) return NaN;
  let [top, lowest] = [SUM_WORDS - 1, 0];
  while (top > 2 && digits[top] === 0) top--;
  while (lowest < top && digits[lowest] === 0) lowest++;
  // Three words, and a half for any below them, as two doubles that are exact. Their sum rounds once.
  const spare = digits[top - 1] % 2 ** 11;
  const high = digits[top] * WORD + (digits[top - 1] - spare);
  const low = spare * WORD + digits[top - 2] + (lowest < top - 2 ? 0.5 : 0);
  return (high * WORD + low) * 2 ** (32 * (top - 2) + UNIT_POWER);
}

export function decodeTally(bytes: ArrayBuffer, bins: number): Float64Array {
  const values = new Float64Array(bins);
  forEachSum(
    new Uint32Array(bytes),
    bins,
    BIN_WORDS,
    SUM_WORDS,
    (sign, size, bin) => values[bin] = sign * rounded(size),
  );
  return values;
}

/** Bins of `bytesEach` that have had one weight each, from `values`. */
export function encodeTally(values: Float64Array, bytesEach: number): Uint32Array {
  const words = new Uint32Array(values.length * bytesEach / 4);
  values.forEach((value, bin) => {
    const at = bin * bytesEach / 4;
    if (!(Math.abs(value) < 2 ** 128)) return void (words[at + SUM_WORDS] = 1);
    const units = nearestInteger(value * 2 ** -UNIT_POWER);
    for (let rest = BigInt(units), k = 0; rest !== 0n && k < SUM_WORDS; rest >>= 32n, k++) {
      words[at + k] = Number(BigInt.asUintN(32, rest));
    }
  });
  return words;
}
