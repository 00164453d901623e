// Exact sums of integers and of their squares. Each 32-bit word of a term has a 64-bit column of its
// own, which a run of blocks cannot overflow. Signed elements are first biased to be unsigned.

import type { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { ScalarType } from "../core/values.ts";
import { reduceBlocks } from "./columns.ts";
import { centred, Dyadic, orderedPairs } from "./dyadic.ts";
import { keyRoutines } from "./keys.ts";
import type { Moments } from "./types.ts";

const NARROW = { words: ["key.x"], square: "lw_mul_wide(key.x, key.x)" };
const WIDE = { words: ["key.x", "key.y"], square: "lw_mul128(key, key)" };

/** The total over all blocks of the number whose words are columns `first` up to `end`. */
function totalOf(words: Uint32Array, count: number, first: number, end: number): bigint {
  let total = 0n;
  for (let half = 2 * first; half < 2 * end; half++) {
    // Exact in a double for up to 2^21 runs.
    let sum = 0;
    for (let at = half; at < words.length; at += 2 * count) sum += words[at];
    total += BigInt(sum) << BigInt(32 * (Math.ceil(half / 2) - first));
  }
  return total;
}

/** The sums of the biased elements and, if `withSquares`, of their squares. */
async function biasedSums(x: DeviceArray<ScalarType>, withSquares: boolean): Promise<bigint[]> {
  const { words, square } = bytesOf(x.type) === 8 ? WIDE : NARROW;
  const ofSquare = Array.from({ length: 2 * words.length }, (_, k) => `square[${k}]`);
  const terms = withSquares ? [...words, ...ofSquare] : words;
  const count = terms.length;
  const results = new Uint32Array(
    await reduceBlocks(x, {
      label: withSquares ? "reduce.moments" : "reduce.sum",
      count,
      type: "u64",
      operator: "add",
      declarations: keyRoutines(x.type),
      visit: [
        "let key = lw_ull_words(key_of(bits));",
        withSquares ? `let square = ${square};` : "",
        ...terms.map((term, k) => `column${k} = ull_add(column${k}, ull(${term}));`),
      ].join("\n  "),
    }, {}),
  );
  return [totalOf(results, count, 0, words.length), totalOf(results, count, words.length, count)];
}

function totalBias({ type, length }: DeviceArray<ScalarType>): bigint {
  return type.startsWith("i") ? BigInt(length) << BigInt(8 * bytesOf(type) - 1) : 0n;
}

export async function integerSum(x: DeviceArray<ScalarType>): Promise<bigint> {
  return (await biasedSums(x, false))[0] - totalBias(x);
}

/** The mean and variance, both correctly rounded. */
export async function integerMoments(x: DeviceArray<ScalarType>): Promise<Moments> {
  const count = x.length;
  const [sum, squares] = (await biasedSums(x, true)).map((total) => new Dyadic(total));
  return {
    count,
    mean: sum.minus(new Dyadic(totalBias(x))).over(BigInt(count)),
    variance: centred(count, sum, sum, squares).over(orderedPairs(count)),
  };
}
