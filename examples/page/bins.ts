// Chooses a histogram's bins, so that it shows the shape of the samples and none of its own.

const USUAL_BINS = 60;
const MOST_BINS = 120;
/** Samples further than this many interquartile ranges from the middle half are left out. */
const REACH = 4;
/** With more steps than this, bins that hold unequal numbers of them cannot be told apart. */
const MOST_STEPS = 6000;

export interface Bins {
  /** The first bin's lower edge. */
  readonly start: number;
  readonly width: number;
  readonly counts: readonly number[];
  /** How many samples lie outside the bins. */
  readonly outside: number;
  /** The second greatest count, if the greatest would flatten all the others. */
  readonly ceiling?: number;
}

/** The samples that are not far out in a tail. */
function bulkOf(sorted: Float64Array): Float64Array {
  // Where most samples are equal, a wider middle gives the scale.
  for (const tail of [0.25, 0.05, 0.005]) {
    const [low, high] = [tail, 1 - tail].map((p) => sorted[Math.floor(p * sorted.length)]);
    const reach = REACH * (high - low);
    if (reach > 0) return sorted.filter((x) => x >= low - reach && x <= high + reach);
  }
  return sorted;
}

/** How many equal steps lead from the least value to the greatest, if every value is on one. */
function stepsOf(sorted: Float64Array): number | undefined {
  const span = sorted.at(-1)! - sorted[0];
  const gap = sorted.reduce((least, x, at) => Math.min(least, x - sorted[at - 1] || least), span);
  const steps = Math.round(span / gap);
  const isOnStep = (x: number) => Math.abs(((x - sorted[0]) / span * steps + 0.5) % 1 - 0.5) < 0.05;
  return steps <= MOST_STEPS && sorted.every(isOnStep) ? steps : undefined;
}

function edgesOf(bulk: Float64Array): [start: number, width: number, count: number] {
  const [least, span] = [bulk[0], bulk.at(-1)! - bulk[0]];
  if (span === 0) {
    const width = Math.abs(least) / 10 || 0.1;
    return [least - 10.5 * width, width, 21];
  }
  const steps = stepsOf(bulk);
  if (!steps) return [least, span / USUAL_BINS, USUAL_BINS];
  // Each bin takes the same number of steps, and if it can, the last one does too.
  const fewest = Math.ceil((steps + 1) / MOST_BINS);
  const sizes = Array.from({ length: 2 * fewest - 1 }, (_, more) => fewest + more);
  const each = sizes.find((size) => (steps + 1) % size === 0) ?? fewest;
  return [least - span / steps / 2, each * span / steps, Math.ceil((steps + 1) / each)];
}

/** Counts `samples`, which are finite and at least one. */
export function binsOf(samples: ArrayLike<number>): Bins {
  const bulk = bulkOf(Float64Array.from(samples).sort());
  const [start, width, count] = edgesOf(bulk);
  const counts = Array<number>(count).fill(0);
  for (const x of bulk) counts[Math.min(count - 1, Math.floor((x - start) / width))]++;
  const [tallest, next, ...rest] = counts.filter(Boolean).sort((a, b) => b - a);
  const ceiling = rest.length > 10 && tallest > 4 * next ? next : undefined;
  return { start, width, counts, outside: samples.length - bulk.length, ceiling };
}
