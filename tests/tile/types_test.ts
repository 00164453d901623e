import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { randomElements, TYPED_ARRAYS, wordsOf } from "../support/elements.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const COUNT = 256 + 96;

/** Random bits; for floats, also tiles of ordinary values, of subnormals and of special values. */
function inputOf(type) {
  const random = seeded(5);
  const x = randomElements(random, type, COUNT);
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

const SHUFFLES = {
  shfl: (_rank, k, size) => k % size,
  shfl_up: (rank, k) => rank >= k ? rank - k : rank,
  shfl_down: (rank, k, size) => rank + k < size ? rank + k : rank,
  shfl_xor: (rank, k, size) => rank ^ (k % size),
};

function collectivesOf(type) {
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

for (const type of Object.keys(TYPED_ARRAYS)) {
  // Only float sums depend on the tree, and large tiles are slow to compile.
  for (const size of type.startsWith("f") ? [8, 32] : [8]) {
    testInBothModes(`every call on ${type} in tiles of ${size}, back to back`, async (gpu) => {
      const collectives = collectivesOf(type);
      const names = [...Object.keys(SHUFFLES), ...Object.keys(collectives)];
      const calls = names.map((name, at) =>
        `out[${at * COUNT}u + i] = tile${size}_${name}_${type}(t, x[i]${
          name in SHUFFLES ? ", k[i]" : ""
        });`
      );
      using everything = await kernel(gpu, {
        inputs: { x: type, k: "u32" },
        outputs: { matches: "u32" },
        buffers: { out: type },
        body: `let t = tile${size}(local_index);
          matches[i] = tile${size}_match_any_${type}(t, x[i]);
          ${calls.join("\n")}`,
      });
      const random = seeded(size);
      const values = inputOf(type);
      const ks = new Uint32Array(COUNT)
        .map(() => random.pick([random.below(size), random.below(70), -1 - random.below(9)]));
      using x = gpu.upload(values);
      using k = gpu.upload(ks);
      using matches = gpu.alloc("u32", COUNT);
      using out = gpu.alloc(type, names.length * COUNT);
      everything.run(COUNT, { x, k, matches, out });
      const [results, masks] = await Promise.all([out.read(), matches.read()]);

      const bitsAt = (array, at) => wordsOf(array.subarray(at, at + 1)).join();
      const quietNan = type === "f32" ? `${0x7fc00000}` : `0,${0x7ff80000}`;
      for (let i = 0; i < COUNT; i++) {
        const rank = i % size;
        const own = [...values.subarray(i - rank, i - rank + size)];
        const isSame = (other) => bitsAt(values, i - rank + other) === bitsAt(values, i);
        assert.equal(
          masks[i],
          own.reduce((mask, _, other) => mask + isSame(other) * 2 ** other, 0),
        );
        names.forEach((name, column) => {
          const at = column * COUNT + i;
          if (name in SHUFFLES) {
            const source = i - rank + SHUFFLES[name](rank, ks[i], size);
            return assert.equal(bitsAt(results, at), bitsAt(values, source), `${name} at ${i}`);
          }
          assert.equal(results[at], collectives[name](own, rank), `${name} at ${i}`);
          if (Number.isNaN(results[at])) assert.equal(bitsAt(results, at), quietNan);
        });
      }
    });
  }
}
