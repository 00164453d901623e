import assert from "node:assert/strict";
import { createPhilox, kernel, math, reduce, tile } from "../../mod.ts";
import { assertSameValues } from "../support/draws.ts";
import { withDefaultLimits } from "../support/gpus.ts";
import { hostWord, uniformOf } from "../support/philox.ts";
import { seeded } from "../support/seeded.ts";

const LENGTH = 2000;

// Every call works on views of two arrays, which are mirrored whole: all other elements are guards.
Deno.test("seeded orders of calls on aliased views match a mirror in JavaScript", () =>
  withDefaultLimits(async (gpu) => {
    const random = seeded(9);
    const mirrors = [0, 1].map(() => new Float32Array(LENGTH).map(random.unit));
    const arrays = mirrors.map((mirror) => gpu.upload(mirror));
    using rng = createPhilox(gpu, { seed: 1 });
    using reverse = await kernel(gpu, {
      inputs: { x: "f32" },
      outputs: { y: "f32" },
      params: { last: "u32" },
      body: "y[i] = x[last - i];",
    });
    let drawn = 0;
    const checks = [];
    const calls = [
      (x, y, given) => (math.sub(x, 0.25, y), given.map((value) => value - 0.25)),
      (x, y, given, old) => (math.max(x, y, y), given.map((value, n) => Math.max(value, old[n]))),
      (
        x,
        y,
        given,
      ) => (reverse.run(x.length, { x, y, last: Math.max(0, x.length - 1) }), given.toReversed()),
      (x, y, given) => (tile(2).shfl_xor(x, 1, y), given.map((_, n) => given[n ^ 1])),
    ];
    for (let round = 0; round < 600; round++) {
      const length = 2 * random.pick([0, 1, random.below(400)]);
      const view = () => ({
        which: random.below(2),
        at: random.pick([0, 64, random.below(LENGTH - length)]),
      });
      const from = view();
      const to = random.below(4) === 0 ? from : view();
      const [x, y] = [from, to].map(({ which, at }) => arrays[which].subarray(at, at + length));
      const [given, old] = [from, to].map(({ which, at }) => mirrors[which].slice(at, at + length));
      const call = () => random.pick(calls)(x, y, given, old);
      const distance = Math.abs(from.at - to.at);
      if (round % 5 === 0) {
        rng.uniform(y);
        mirrors[to.which].set(old.map(() => uniformOf(hostWord(1n, drawn++))), to.at);
      } else if (from.which === to.which && distance > 0 && distance < length) {
        assert.throws(call, /overlap/);
      } else mirrors[to.which].set(call(), to.at);

      const expected = mirrors[to.which].slice();
      checks.push(
        arrays[to.which].read().then((all) => assertSameValues(all, expected, `round ${round}`)),
      );
      const largest = Math.max(...expected.subarray(to.at, to.at + length));
      if (length > 0) checks.push(reduce.max(y).then((max) => assert.equal(max, largest)));
    }
    await Promise.all(checks);
  }));
