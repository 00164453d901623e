// The host's side of a tally. Where bins are few, threads would queue at them, so each bin is
// several copies side by side, and its value is their sum.

import { BIN_WORDS, SUM_WORDS, UNIT_POWER } from "../../wgsl/tally.wgsl.ts";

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

/** Makes each of `digits` a word, and gives what is carried out of the last. */
function carry(digits: Float64Array): number {
  let carried = 0;
  for (let k = 0; k < SUM_WORDS; k++) {
    const sum = digits[k] + carried;
    carried = Math.floor(sum / WORD);
    digits[k] = sum - carried * WORD;
  }
  return carried;
}

/** The double nearest the bin whose words, summed over its copies, are `digits`. */
function rounded(digits: Float64Array): number {
  if (digits[SUM_WORDS] !== 0) return NaN;
  carry(digits);
  const sign = digits[SUM_WORDS - 1] < WORD / 2 ? 1 : -1;
  if (sign < 0) {
    for (let k = 0; k < SUM_WORDS; k++) digits[k] = -digits[k];
    carry(digits);
  }
  let [top, lowest] = [SUM_WORDS - 1, 0];
  while (top > 2 && digits[top] === 0) top--;
  while (lowest < top && digits[lowest] === 0) lowest++;
  // Three words, and a half for any below them, as two doubles that are exact. Their sum rounds once.
  const spare = digits[top - 1] % 2 ** 11;
  const high = digits[top] * WORD + (digits[top - 1] - spare);
  const low = spare * WORD + digits[top - 2] + (lowest < top - 2 ? 0.5 : 0);
  return sign * (high * WORD + low) * 2 ** (32 * (top - 2) + UNIT_POWER);
}

export function decodeTally(bytes: ArrayBuffer, bins: number): Float64Array {
  const words = new Uint32Array(bytes);
  const digits = new Float64Array(BIN_WORDS);
  const stride = words.length / bins;
  return new Float64Array(bins).map((_, bin) => {
    digits.fill(0);
    for (let k = 0; k < stride; k++) digits[k % BIN_WORDS] += words[bin * stride + k];
    return rounded(digits);
  });
}

/** Bins of `bytesEach` that have had one weight each, from `values`. */
export function encodeTally(values: Float64Array, bytesEach: number): Uint32Array {
  const words = new Uint32Array(values.length * bytesEach / 4);
  values.forEach((value, bin) => {
    const at = bin * bytesEach / 4;
    if (!(Math.abs(value) < 2 ** 128)) return void (words[at + SUM_WORDS] = 1);
    const units = value * 2 ** -UNIT_POWER;
    const nearest = Math.abs(units % 1) === 0.5 ? 2 * Math.round(units / 2) : Math.round(units);
    for (let rest = BigInt(nearest), k = 0; rest !== 0n && k < SUM_WORDS; rest >>= 32n, k++) {
      words[at + k] = Number(BigInt.asUintN(32, rest));
    }
  });
  return words;
}
