import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { TYPED_ARRAYS, wordsOf } from "../support/elements.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { collectivesOf, inputOf, SHUFFLES } from "../support/tiles.ts";

const COUNT = 256 + 96;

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
      const values = inputOf(type, COUNT);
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
