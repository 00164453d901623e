// Exact sums of integers and of their products. Each 32-bit word of a term has a 64-bit column of its
// own, which a run of blocks cannot overflow. Signed elements are first biased to be unsigned.

import { bytesOf } from "../gpu/types.ts";
import { pairedWith } from "./blocks.ts";
import type { Scalars } from "./checks.ts";
import { reduceBlocks } from "./columns.ts";
import { centred, Dyadic, orderedPairs } from "./dyadic.ts";
import { keyRoutines } from "./keys.ts";
import type { Moments } from "./types.ts";

const NARROW = { words: ["key.x"], product: "lw_mul_wide(key.x, factor.x)" };
const WIDE = { words: ["key.x", "key.y"], product: "lw_mul128(key, factor)" };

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

/** The sum of `x`, then if `y` is given the sums of `y` and of their products. */
async function exactSums(label: string, x: Scalars, y?: Scalars): Promise<bigint[]> {
  const { type, length } = x;
  const { words, product } = bytesOf(type) === 8 ? WIDE : NARROW;
  const paired = y && y !== x ? pairedWith(type) : undefined;
  const ofProduct = Array.from({ length: 2 * words.length }, (_, k) => `product[${k}]`);
  const ofFactor = words.map((word) => word.replace("key", "factor"));
  const terms = [...words, ...y ? ofProduct : [], ...paired ? ofFactor : []];
  const count = terms.length;
  const results = new Uint32Array(
    await reduceBlocks(x, {
      label,
      count,
      type: "u64",
      operator: "add",
      arrays: paired?.arrays,
      declarations: keyRoutines(type) + (paired?.declarations ?? ""),
      visit: [
        "let key = lw_ull_words(key_of(bits));",
        `let factor = ${paired ? "lw_ull_words(key_of(other(index)))" : "key"};`,
        y ? `let product = ${product};` : "",
        ...terms.map((term, k) => `column${k} = ull_add(column${k}, ull(${term}));`),
      ].join("\n  "),
    }, { others: y }),
  );
  const total = (first: number, end: number) =>
    totalOf(results, count, first * words.length, end * words.length);
  const bias = type.startsWith("i") ? 1n << BigInt(8 * bytesOf(type) - 1) : 0n;
  const totalBias = BigInt(length) * bias;
  const sumX = total(0, 1) - totalBias;
  if (!y) return [sumX];
  const sumY = paired ? total(3, 4) - totalBias : sumX;
  return [sumX, sumY, total(1, 3) - bias * (sumX + sumY + totalBias)];
}

function covarianceOf(count: number, sums: bigint[]): number {
  const [x, y, products] = sums.map((sum) => new Dyadic(sum));
  return centred(count, x, y, products).over(orderedPairs(count));
}

export async function integerSum(x: Scalars): Promise<bigint> {
  return (await exactSums("reduce.sum", x))[0];
}

export async function integerDot(x: Scalars, y: Scalars): Promise<bigint> {
  return (await exactSums("reduce.dot", x, y))[2];
}

/** The mean and variance, both correctly rounded. */
export async function integerMoments(x: Scalars): Promise<Moments> {
  const count = x.length;
  const sums = await exactSums("reduce.moments", x, x);
  return {
    count,
    mean: new Dyadic(sums[0]).over(BigInt(count)),
    variance: covarianceOf(count, sums),
  };
}

/** The sample covariance, correctly rounded. */
export async function integerCovariance(x: Scalars, y: Scalars): Promise<number> {
  return covarianceOf(x.length, await exactSums("reduce.covariance", x, y));
}
