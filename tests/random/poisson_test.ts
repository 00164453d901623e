import assert from "node:assert/strict";
import { createGenerator, kernel } from "../../mod.ts";
import { STATE_TYPES } from "../support/device_vectors.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

/** How many standard deviations the counts' chi-square statistic lies above its mean. */
function chiSquareExcess(counts, lambda) {
  const seen = Map.groupBy(counts, (count) => count);
  let [statistic, cells, logMass, rest, restSeen] = [0, 0, -lambda, counts.length, counts.length];
  for (let k = 0; k < 2 * lambda + 50; logMass += Math.log(lambda / ++k)) {
    const expected = counts.length * Math.exp(logMass);
    if (expected < 10) continue;
    const observed = seen.get(k)?.length ?? 0;
    statistic += (observed - expected) ** 2 / expected;
    [cells, rest, restSeen] = [cells + 1, rest - expected, restSeen - observed];
  }
  return (statistic + (restSeen - rest) ** 2 / rest - cells) / Math.sqrt(2 * cells);
}

async function deviceCounts(gpu, stateType, lambdas, threads, check) {
  using draw = await kernel(gpu, {
    buffers: { out: "u32" },
    params: { lambda: "f64" },
    body: `var state: ${stateType};
      curand_init(ull(11u), ull(i), ull(0u), &state);
      for (var n = 0u; n < 256u; n++) { out[256u * i + n] = curand_poisson(&state, lambda); }`,
  });
  using out = gpu.alloc("u32", 256 * threads);
  for (const lambda of lambdas) {
    draw.run(threads, { out, lambda });
    check(await out.read(), lambda);
  }
}

function assertFits(counts, lambda) {
  const excess = chiSquareExcess(counts, lambda);
  assert.ok(Math.abs(excess) < 4, `lambda ${lambda}: chi-square is ${excess} deviations off`);
}

testInBothModes("device Poisson passes a chi-square test where cuRAND's is biased", async (gpu) => {
  await deviceCounts(gpu, STATE_TYPES.philox, [64, 100, 1999, 4000], 2 ** 14, assertFits);
});

testOnGpu("so do the other engines', and a rate that is not positive gives 0", async (gpu) => {
  for (const stateType of [STATE_TYPES.xorwow, STATE_TYPES.mrg32k3a]) {
    await deviceCounts(gpu, stateType, [100, 0, -1, NaN], 2 ** 10, (counts, lambda) => {
      if (lambda > 0) assertFits(counts, lambda);
      else assert.ok(counts.every((count) => count === 0));
    });
  }
});

testOnGpu("the chi-square test sees the missing skew of a rounded normal", async (gpu) => {
  using rng = createGenerator(gpu, "philox");
  assertFits(await rng.poisson(2 ** 22, { lambda: 1999 }).read(), 1999);
  assert.ok(chiSquareExcess(await rng.poisson(2 ** 22, { lambda: 2000 }).read(), 2000) > 6);
});

testInBothModes(
  "inversion gives the least count that reaches u, in both tails too",
  async (gpu) => {
    for (
      const [engine, lambda] of [["sobol32", 10], ["sobol32", 300], ["sobol64", 1e-3], [
        "sobol64",
        300,
      ]]
    ) {
      const cumulative = [];
      for (let k = 0, mass = Math.exp(-lambda); k < 2000; mass *= lambda / ++k) {
        cumulative.push((cumulative.at(-1) ?? 0) + mass);
      }
      // In Gray-code order, these indexes give the smallest and the largest words.
      for (const offset of [0, 2 ** 32 - 4096, 0xaaaaaaaa - 2048]) {
        using rng = createGenerator(gpu, engine, { offset });
        const uniforms = await rng.uniform(4096, { type: "f64" }).read();
        rng.setOffset(offset);
        (await rng.poisson(4096, { lambda }).read()).forEach((count, n) => {
          const u = uniforms[n];
          assert.ok(
            cumulative[count] >= u - 1e-13 && !(cumulative[count - 1] >= u * (1 + 1e-13)),
            `${engine} ${u}: ${count}`,
          );
          assert.ok(count < lambda + 9 * Math.sqrt(lambda) + 10);
        });
      }
    }
  },
);
