// What the laws promise of their streams: independent, and the same however they are cut.

import assert from "node:assert/strict";
import { createGenerator, createPhilox, restoreGenerator } from "../../mod.ts";
import { assertSameValues } from "../support/draws.ts";
import { assertFits, assertIndependent, CASES, drained } from "../support/fits.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";

const PSEUDO = ["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937"];
const GAMMA = CASES.find(({ call, options }) => call === "gamma" && options.shape === 2.5);

testOnGpu("every engine has the laws, moves on by four words, and saves", async (gpu) => {
  for (const engine of PSEUDO) {
    using rng = createGenerator(gpu, engine, { seed: 3 });
    const words = await drained(rng.bits(12));
    rng.setSeed(3);
    assertFits(await drained(rng.gamma(2 ** 18, GAMMA.options)), GAMMA, engine);
    const saved = JSON.parse(JSON.stringify(await rng.save()));
    assert.equal(saved.format, 1);
    using again = restoreGenerator(gpu, saved);
    const next = await drained(rng.integers(99, { max: 1000 }));
    assert.deepEqual(await drained(again.integers(99, { max: 1000 })), next);
    assert.deepEqual(await drained(rng.bits(4)), words.slice(8), engine);
  }
});

testOnGpu("calls, neighbours and nearby seeds are independent", async (gpu) => {
  const draws = [["gamma", { shape: 0.5 }], ["exponential"], ["binomial", { trials: 100, p: 0.3 }]];
  for (const [call, options] of draws) {
    for (const engine of ["philox", "mrg32k3a"]) {
      using rng = createGenerator(gpu, engine, { seed: 4 });
      const draw = () => drained(rng[call](2 ** 15, options));
      const [first, second] = [await draw(), await draw()];
      rng.setSeed(5);
      assertIndependent(first, await draw(), `${call} from nearby seeds of ${engine}`);
      assertIndependent(first, second, `successive calls of ${call} from ${engine}`);
      for (const lag of [1, 2, 4, 1024]) {
        assertIndependent(first.slice(lag), first.slice(0, -lag), `${call} at a lag of ${lag}`);
      }
    }
  }
  const ramp = Float64Array.from({ length: 2 ** 15 }, (_, k) => Math.sin(k));
  assert.throws(() => assertIndependent(ramp.slice(1), ramp.slice(0, -1), "a sine"));
});

testOnGpu("an element depends on neither the count nor the array's place", async (gpu) => {
  const draws = [
    ["gamma", "f32", { shape: 2.5 }, 2 ** 22 + 3],
    ["exponential", "f32", {}, 5 * 2 ** 21 + 1],
    ["exponential", "f64", {}, 2 ** 19 + 1],
    ["integers", "i32", { max: 3 * 2 ** 29 }, 2 ** 20 + 2],
    ["choice", "u32", { weights: [1, 2, 3] }, 3000],
    ["dirichlet", "f32", { alpha: [0.5, 1, 2] }, 3000],
    ["multivariateNormal", "f32", { covariance: [2, 1, 0, 1, 2, 1, 0, 1, 2] }, 3000],
  ];
  for (const [call, type, options, length] of draws) {
    using rng = createPhilox(gpu, { seed: 9 });
    using room = gpu.alloc(type, length + 2);
    const whole = await rng[call](room.subarray(0, length), options).read();
    for (const count of [3, 1029, Math.ceil(length / 5), length]) {
      rng.setSeed(9);
      rng[call](room.fill(7).subarray(1, 1 + count), options);
      const seen = await room.subarray(0, count + 2).read();
      assertSameValues(
        seen.subarray(1, 1 + count),
        whole.subarray(0, count),
        `${call} of ${count}`,
      );
      assert.deepEqual([seen[0], seen[count + 1]], [7, 7]);
    }
  }
});

testOnGpu("an element does not depend on the device's limits", async (gpu) => {
  // One dispatch where bindings are large, and two where they are the least.
  const ends = (gpu) => {
    using rng = createPhilox(gpu);
    using values = rng.integers(2 ** 24 + 5, { max: 1000 });
    return values.subarray(2 ** 24 - 2 ** 17).read();
  };
  const expected = await ends(gpu);
  await withDefaultLimits(async (least) => assertSameValues(await ends(least), expected, "pieces"));
  // The second piece starts 2^16 elements in, and must not start the streams again.
  using rng = createPhilox(gpu);
  assertIndependent(
    expected.slice(2 ** 16, 2 ** 17),
    await drained(rng.integers(2 ** 16, { max: 1000 })),
    "pieces",
  );
});
