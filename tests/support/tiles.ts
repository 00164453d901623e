// Inputs for tile operations, and what they should give.

import { randomElements, TYPED_ARRAYS, wordsOf } from "./elements.ts";
import { seeded } from "./seeded.ts";

/** Random bits; for floats, also tiles of ordinary values, of subnormals and of special values. */
export function inputOf(type, count) {
  const random = seeded(5);
  const x = randomElements(random, type, count);
  x.copyWithin(3, 1, 2);
  if (!type.startsWith("f")) return x;
  const tiny = type === "f32" ? 2 ** -149 : 2 ** -1074;
  const kinds = [
    () => random.unit() - 0.5,
    () => (random.below(2 ** 24) - 2 ** 23) * tiny,
    () => random.pick([0, -0, -0]),
    () => random.pick([1, 2, -3, 4, 5, NaN, Infinity, -Infinity]),
    () => NaN,
    () => random.pick([-1, 1]) * (2 ** 23 + random.below(4)) * tiny * 2 ** 26,
  ];
  kinds.forEach((kind, at) => x.set(Array.from({ length: 32 }, kind), 32 * (at + 1)));
  // Signalling NaNs with payloads.
  wordsOf(x.subarray(232)).set(type === "f32" ? [0x7f800123, 0xffa00001] : [0x123, 0xfff00001]);
  return x;
}

function operatorsOf(type) {
  const stored = (value) => TYPED_ARRAYS[type].of(value)[0];
  const extreme = (ofNumbers, ofBigInts) => (a, b) => {
    if (typeof a === "bigint") return ofBigInts(a, b) ? a : b;
    return Number.isNaN(a) ? b : Number.isNaN(b) ? a : ofNumbers(a, b);
  };
  return {
    add: (a, b) => stored(a + b),
    min: extreme(Math.min, (a, b) => a < b),
    max: extreme(Math.max, (a, b) => a > b),
  };
}

/** The documented tree: the largest power of two of the values on the left, the rest on the right. */
function tree(values, join) {
  if (values.length === 1) return values[0];
  const half = 2 ** Math.floor(Math.log2(values.length - 1));
  return join(tree(values.slice(0, half), join), tree(values.slice(half), join));
}

export const SHUFFLES = {
  shfl: (_rank, k, size) => k % size,
  shfl_up: (rank, k) => rank >= k ? rank - k : rank,
  shfl_down: (rank, k, size) => rank + k < size ? rank + k : rank,
  shfl_xor: (rank, k, size) => rank ^ (k % size),
};

export function collectivesOf(type) {
  const { add, min, max } = operatorsOf(type);
  const zero = new TYPED_ARRAYS[type](1)[0];
  return {
    reduce_add: (values) => tree(values, add),
    reduce_min: (values) => tree(values, min),
    reduce_max: (values) => tree(values, max),
    inclusive_scan: (values, rank) => tree(values.slice(0, rank + 1), add),
    exclusive_scan: (values, rank) => rank === 0 ? zero : tree(values.slice(0, rank), add),
  };
}
