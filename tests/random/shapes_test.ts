// No result depends on how a stream is cut into calls, bindings or views. The recorded scripts tie
// the short, aligned calls here to cuRAND.

import assert from "node:assert/strict";
import { createGenerator } from "../../mod.ts";
import { assertSameValues, DRAWS, ENGINES, take } from "../support/draws.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const GUARD = 77;

for (const engine of ENGINES) {
  testOnGpu(
    `${engine} fills views at any offset, and leaves their neighbours alone`,
    async (gpu) => {
      const random = seeded(engine.length);
      using plain = createGenerator(gpu, engine);
      using viewed = createGenerator(gpu, engine);
      for (let round = 0; round < 15; round++) {
        const draw = DRAWS[round % DRAWS.length];
        const [before, length] = [random.below(70), random.pick([1, 2, 3, 1 + random.below(1500)])];
        const expected = await take(gpu, plain, draw, length);
        const guards = new expected.constructor(before + length + 5).fill(GUARD);
        using whole = gpu.upload(guards);
        const view = whole.subarray(before, before + length);
        assert.equal(viewed[draw.call](view, draw.options), view);
        guards.set(expected, before);
        assertSameValues(await whole.read(), guards, `round ${round}`);
      }
    },
  );
}

async function assertSplitsAgree(gpu, engine, options, draw, length, step) {
  using whole = createGenerator(gpu, engine, options);
  using split = createGenerator(gpu, engine, options);
  using parts = gpu.alloc(draw.type, length);
  for (let at = 0; at < length; at += step) {
    split[draw.call](parts.subarray(at, Math.min(length, at + step)), draw.options);
  }
  const what = `${engine} ${draw.call} ${draw.type}`;
  assertSameValues(await take(gpu, whole, draw, length), await parts.read(), what);
  assertSameValues(
    await take(gpu, whole, draw, 90000),
    await take(gpu, split, draw, 90000),
    `${what}, next`,
  );
}

for (const [engine, options] of [["xorwow", { offset: 5 }], ["mrg32k3a", { ordering: "legacy" }]]) {
  testOnGpu(`${engine} jumps inside its lanes to where stepping goes`, async (gpu) => {
    for (const draw of DRAWS) await assertSplitsAgree(gpu, engine, options, draw, 9000002, 400000);
  });
}

for (const engine of ["philox", "xorwow", "mrg32k3a", "mtgp32", "sobol64"]) {
  Deno.test(`${engine} fills an array past the binding limit`, () =>
    withDefaultLimits((gpu) => assertSplitsAgree(gpu, engine, {}, DRAWS[1], 2 ** 24 + 3, 3000001)));
}

Deno.test("Sobol dimensions past the binding limit keep their own points", () =>
  withDefaultLimits(async (gpu) => {
    const [dimensions, points] = [5, 7000001];
    using rng = createGenerator(gpu, "sobol32", { dimensions });
    using out = rng.bits(dimensions * points);
    rng.setOffset(points - 3);
    const ends = await rng.bits(dimensions * 3).read();
    for (let d = 1; d <= dimensions; d++) {
      assert.deepEqual(
        await out.subarray(d * points - 3, d * points).read(),
        ends.slice(3 * d - 3, 3 * d),
      );
    }
  }));
