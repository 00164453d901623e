// Each law on arrays, against SciPy's distribution functions. LAW_DRAWS asks for a longer run.

import assert from "node:assert/strict";
import { createPhilox } from "../../mod.ts";
import {
  assertCountsFit,
  assertFits,
  CASES,
  countsIn,
  drained,
  DRAWS,
  drawsOn,
} from "../support/fits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { firstValues, PINNED } from "../support/law_streams.ts";

const ASKED = Number(Deno.env.get("LAW_DRAWS") ?? DRAWS);

for (const [call, cases] of Map.groupBy(CASES, ({ call }) => call)) {
  testOnGpu(`${call} fits its distribution function, and not a slightly wrong one`, async (gpu) => {
    using rng = createPhilox(gpu, { seed: 1 });
    for (const each of cases) {
      for (const width of each.isReal ? [{ type: "f32" }, { type: "f64" }] : [{}]) {
        const draws = drawsOn(gpu, width.type !== "f32" && call !== "integers", ASKED);
        const values = await drained(rng[call](draws, { ...each.options, ...width }));
        assertFits(values, each, width.type ?? "");
      }
    }
  });
}

testOnGpu("integers have no bias where a scaled word has the most", async (gpu) => {
  using rng = createPhilox(gpu);
  // Of 2^32 words, scaling gives each such integer 3, 3 or 2, by its remainder.
  for (const [type, max] of [["i32", 3n << 29n], ["u64", 3n << 61n]]) {
    const values = await drained(rng.integers(2 ** 16, { max, type }));
    const remainders = Array.from(values, (x) => BigInt(x) % 3n);
    assert.ok(values.every((x) => x >= 0 && x < max));
    assertCountsFit(countsIn(remainders, [0, 1]), [1 / 3, 1 / 3, 1 / 3], type);
  }
  const whole = await drained(
    rng.integers(2 ** 12, { min: -(2n ** 63n), max: 2n ** 63n, type: "i64" }),
  );
  assertCountsFit(countsIn(whole, [-(2 ** 62), 0, 2 ** 62]), Array(4).fill(1 / 4), "every i64");
});

testOnGpu("counts are certain at the ends of their parameters, and saturate", async (gpu) => {
  using rng = createPhilox(gpu);
  const most = 2 ** 32 - 1;
  const cases = [
    ["bernoulli", { p: 0 }, 0],
    ["bernoulli", { p: 1 }, 1],
    ["binomial", { trials: 0, p: 0.5 }, 0],
    ["binomial", { trials: most, p: 0 }, 0],
    ["binomial", { trials: most, p: 1 }, most],
    ["geometric", { p: 1 }, 1],
    ["geometric", { p: 1e-300 }, most],
    ["negativeBinomial", { successes: 5, p: 1 }, 0],
    ["negativeBinomial", { successes: 1e30, p: 1e-300 }, most],
    ["poisson", { lambda: 0, exact: true }, 0],
    ["poisson", { lambda: 1e300, exact: true }, most],
    ["integers", { min: -7, max: -6 }, -7],
  ];
  for (const [call, options, expected] of cases) {
    const values = await drained(rng[call](1000, options));
    assert.deepEqual([...new Set(values)], [expected], `${call} ${JSON.stringify(options)}`);
  }
});

testOnGpu("extreme shapes and bounds stay in their support", async (gpu) => {
  using rng = createPhilox(gpu);
  const cases = [
    ["gamma", { shape: 1e-30 }, 0, 0],
    ["gamma", { shape: 1e30 }, 0.9999e30, 1.0001e30],
    ["beta", { a: 1e-30, b: 1e-30 }, 0, 1],
    ["beta", { a: 1e30, b: 1e30 }, 0.4999, 0.5001],
    ["studentT", { df: 1e-30 }, -Infinity, Infinity],
    ["studentT", { df: 1e30 }, -7, 7],
    ["truncatedNormal", { min: 2 ** 100 }, 2 ** 100, 2 ** 100],
    ["truncatedNormal", { min: 1, max: 1 + 2 ** -23 }, 1, 1 + 2 ** -23],
    ["truncatedNormal", { stddev: 1e30, min: -1, max: 1 }, -1, 1],
  ];
  for (const type of ["f32", "f64"]) {
    for (const [call, options, least, most] of cases) {
      const values = await drained(rng[call](1000, { ...options, type }));
      const stray = values.find((x) => !(x >= least && x <= most));
      assert.equal(stray, undefined, `${call} ${JSON.stringify(options)} ${type}`);
    }
  }
});

testOnGpu("a uniform's open ends never occur, even where few values lie between", async (gpu) => {
  using rng = createPhilox(gpu);
  for (const [type, ulp] of [["f32", 2 ** -23], ["f64", 2 ** -52]]) {
    for (const [interval, steps] of [["(]", [1, 2, 3]], ["[)", [0, 1, 2]], ["()", [1, 2]]]) {
      const values = await drained(rng.uniform(999, { min: 1, max: 1 + 3 * ulp, interval, type }));
      assert.deepEqual([...new Set(values.toSorted())].map((x) => (x - 1) / ulp), steps);
    }
  }
});

testOnGpu("each stream is the one that was released", async (gpu) => {
  const pinned = JSON.parse(Deno.readTextFileSync(PINNED));
  const streams = await firstValues(gpu);
  assert.deepEqual(Object.keys(streams), Object.keys(pinned));
  const changes = Object.entries(streams).flatMap(([name, values]) => {
    const tolerance = name.includes("f32") ? 5e-5 : name.includes("f64") ? 1e-12 : 0;
    return values.flatMap((value, k) => {
      const expected = pinned[name][k];
      const isNear = Math.abs(value - expected) <= tolerance * Math.max(1, Math.abs(expected));
      return isNear ? [] : `${name}: element ${k} is ${value}, and was ${expected}`;
    });
  });
  assert.deepEqual(changes, []);
});
