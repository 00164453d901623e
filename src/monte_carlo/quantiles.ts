// Quantiles from counts. A bucket is the values that share a sign, an exponent and 9 fraction bits.
// Its number is those bits as an integer, complemented if the sign is set, so numbers rise with values.

import type { Quantile } from "./estimate_types.ts";

export const FRACTION_BITS = 9;

/** The bits of a bucket beside its sign. */
export const bucketBits = (isF32: boolean): number => (isF32 ? 8 : 11) + FRACTION_BITS;

/** The normal quantile of 0.975. */
const Z = 1.959963984540054;

/** The value `part` of the way up a bucket. */
function valueIn(bucket: number, isF32: boolean, part: number): number {
  if (bucket < 0) return 0 - valueIn(~bucket, isF32, 1 - part);
  const field = Math.max(1, bucket >> FRACTION_BITS);
  const significand = bucket - ((field - 1) << FRACTION_BITS) + part;
  return significand / 2 ** FRACTION_BITS * 2 ** (field - (isF32 ? 127 : 1023));
}

/** The ranks that hold the true quantile between them 95% of the time, which may be out of range. */
function ranksAround(paths: number, p: number): [low: number, high: number] {
  const reach = Z * Math.sqrt(paths * p * (1 - p));
  return [Math.floor(paths * p - reach + 0.5), Math.ceil(paths * p + reach + 0.5)];
}

/** Whether too few paths lie beyond the quantile for its interval to hold. */
export const isBarelyReached = (paths: number, p: number): boolean =>
  paths * Math.min(p, 1 - p) < 10;

export function quantilesOf(
  counts: ReadonlyMap<number, number>,
  isF32: boolean,
  probabilities: readonly number[],
  paths: number,
  isIndependent: boolean,
): Quantile[] {
  const buckets = [...counts].sort(([a], [b]) => a - b);
  // The two buckets beside zero hold little but zero itself.
  const middleOf = (bucket: number): number =>
    bucket === 0 || bucket === -1 ? 0 : valueIn(bucket, isF32, 0.5);
  const bucketAt = (rank: number): number => {
    let below = 0;
    return (buckets.find(([, count]) => (below += count) >= rank) ?? buckets.at(-1)!)[0];
  };
  return probabilities.map((p) => {
    if (paths === 0) return { p, value: NaN, low: NaN, high: NaN, tailMean: NaN };
    const tail = Math.max(1, Math.round(paths * (1 - p)));
    let [left, sum] = [tail, 0];
    for (let at = buckets.length - 1; left > 0; at--) {
      const taken = Math.min(left, buckets[at][1]);
      sum += taken * middleOf(buckets[at][0]);
      left -= taken;
    }
    const [low, high] = ranksAround(paths, p).map((rank, end) =>
      isIndependent ? valueIn(bucketAt(rank), isF32, end) : NaN
    );
    return { p, value: middleOf(bucketAt(Math.ceil(paths * p))), low, high, tailMean: sum / tail };
  });
}
