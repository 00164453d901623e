import type { ScalarType } from "../core/values.ts";
import { DeviceArray } from "../gpu/array.ts";
import { bytesOf } from "../gpu/types.ts";
import type { Span } from "../run/spans.ts";
import { visitBlocks } from "./blocks.ts";
import type { Scalars } from "./checks.ts";
import { type Columns, reduceBlocks } from "./columns.ts";
import { ordering, widening } from "./elements.wgsl.ts";
import { pairwiseSum } from "./float_sums.ts";
import { take } from "./gather.ts";
import { elementOfKey } from "./keys.ts";
import {
  countCandidates,
  COUNTS_BYTES,
  DIGIT_SHIFTS,
  FOUND_WORDS,
  foundKey,
  learnDigit,
} from "./select.wgsl.ts";
import { sortInto } from "./sort.ts";

/** For more probabilities than this, one sort is quicker than a selection for each. */
const MOST_SELECTIONS = 8;

type Element = number | bigint;

/** The element of some rank, which is NaN if any element is, and the count of greater ones. */
interface Selected {
  readonly element: Element;
  readonly above: number;
}

/** Finds the elements of two ranks. It needs a batch, in which later shaders may read `found`. */
function select(x: Scalars, ranks: number[]): { found: Span; selected: Promise<Selected[]> } {
  const { context, type, length } = x;
  const { span: found, contents } = context.result(2 * 4 * FOUND_WORDS.length);
  const counts = context.recorder.temporary(COUNTS_BYTES, { zeroed: true });
  let top = 8 * bytesOf(type);
  for (const word of top === 64 ? [32, 0] : [0]) {
    for (const shift of DIGIT_SHIFTS.map((bit) => word + bit)) {
      const digit = { known: -1n << BigInt(top), shift, digit_mask: 2 ** (top - shift) - 1 };
      visitBlocks(x, countCandidates, undefined, { ...digit, found, counts });
      context.dispatch(learnDigit(), 2, { ranks, shift, found, counts });
      top = shift;
    }
  }
  const selected = contents.then((bytes) =>
    ranks.map((_, n) => {
      const [low, high, below, ties, hasNan] = new Uint32Array(bytes, n * 4 * FOUND_WORDS.length);
      const element = hasNan ? NaN : elementOfKey(type, (BigInt(high) << 32n) | BigInt(low));
      return { element, above: length - below - ties };
    })
  );
  return { found, selected };
}

/** The elements at `ranks`, by a sort. It needs a batch. */
function bySorting(x: Scalars, ranks: number[]): Promise<Element[]> {
  const { context, type, length } = x;
  const sorted = DeviceArray.allocate(context, type, length);
  sortInto([x], [sorted], false);
  const indices = DeviceArray.allocate(context, "u32", ranks.length + 1);
  indices.write(Uint32Array.from([...ranks, length - 1]));
  const taken = take(sorted, indices);
  const elements = taken.read();
  for (const array of [sorted, indices, taken]) array.dispose();
  return elements.then((all) => ranks.map((_, n) => Number.isNaN(all.at(-1)) ? NaN : all[n]));
}

/** NumPy's interpolation, step for step, but for where its difference is not finite. */
function between(low: Element, high: Element, fraction: number): number {
  const [a, b] = [Number(low), Number(high)];
  const gap = typeof low === "bigint" ? Number((high as bigint) - low) : b - a;
  if (!Number.isFinite(gap)) return fraction === 0 ? a : a * (1 - fraction) + b * fraction;
  return fraction < 0.5 ? a + gap * fraction : b - gap * (1 - fraction);
}

/** The quantiles of `x`, which is not empty, by NumPy's "linear" method. */
export async function quantiles(x: Scalars, probabilities: readonly number[]): Promise<number[]> {
  const { context, length } = x;
  const places = probabilities.map((p) => (length - 1) * p);
  const pairs = places.map(Math.floor).map((rank) => [rank, Math.min(rank + 1, length - 1)]);
  const bySelecting = async (ranks: number[]) =>
    (await select(x, ranks).selected).map(({ element }) => element);
  const elements = await context.recorder.batch(() =>
    pairs.length > MOST_SELECTIONS
      ? bySorting(x, pairs.flat())
      : Promise.all(pairs.map(bySelecting)).then((found) => found.flat())
  );
  return places.map((place, n) => between(elements[2 * n], elements[2 * n + 1], place % 1));
}

const sumAbove = (type: ScalarType) => ({
  label: "reduce.tailMean",
  arrays: { found: { type: "Found", access: "read" } },
  count: 1,
  type: "f64",
  operator: "add",
  declarations: `${ordering(type)}${widening(type)}\n${foundKey(type)}\nvar<private> least: Bits;`,
  before: "least = found_key(0u);",
  visit: `if (precedes(least, lw_key_${type}(bits))) { column0 = dadd(column0, value_of(bits)); }`,
} as const satisfies Columns);

/** The mean of the largest elements: those above the least of them, and copies of that one. */
export async function tailMean(x: Scalars, p: number): Promise<number> {
  const { context, type, length } = x;
  const count = Math.max(1, Math.round(length * (1 - p)));
  const [[{ element, above }], sums] = await context.recorder.batch(() => {
    const { found, selected } = select(x, [length - count, length - count]);
    return Promise.all([selected, reduceBlocks(x, sumAbove(type), { found })]);
  });
  if (above === 0) return Number(element);
  return (pairwiseSum(new Float64Array(sums)) + (count - above) * Number(element)) / count;
}
