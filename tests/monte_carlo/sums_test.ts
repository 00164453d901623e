// The sums of short paths, which run several to a thread and, without f64, in triples of f32.

import assert from "node:assert/strict";
import { monteCarlo } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const FROM_A_TABLE = {
  buffers: { table: "f32" },
  outputs: { x: "f32", y: "f32" },
  body: "x = table[2u * path.lo]; y = table[2u * path.lo + 1u];",
};

const PATHS = 9000;
const FIRST = 77;

/** The means and covariances of the table's two columns from `FIRST` on, through BigInt. */
function momentsOf(table) {
  const units = [...table.subarray(2 * FIRST)].map((value) => BigInt(value * 2 ** 149));
  const [x, y] = [0, 1].map((column) => units.filter((_, at) => at % 2 === column));
  const n = BigInt(x.length);
  const sum = (values) => values.reduce((total, value) => total + value);
  const covariance = (a, b) =>
    Number(n * sum(a.map((value, at) => value * b[at])) - sum(a) * sum(b)) / Number(n * (n - 1n)) *
    2 ** -298;
  return {
    mean: Number(sum(x)) / x.length * 2 ** -149,
    xx: covariance(x, x),
    xy: covariance(x, y),
    yy: covariance(y, y),
  };
}

testInBothModes("f32 outputs are summed as accurately as in doubles, at any scale", async (gpu) => {
  using model = await monteCarlo(gpu, FROM_A_TABLE);
  const { below, unit } = seeded(3);
  const shapes = {
    "a spread of one ulp": () => 2 ** 24 - 1 - below(2),
    "a spread of one ulp, across a power of two": () => 1 - (below(3) - 1) * 2 ** -24,
    "a rare zero beside a large mean": () => below(3000) === 0 ? 0 : 1e7 + below(3),
    "mostly zeros": () => below(4) === 0 ? 100 * unit() : 0,
    "many binades": () => unit() * 2 ** (below(40) - 30),
    "both sides of 2^-40": () => 2 ** -40 * (1 + (below(9) - 4) * 2 ** -23),
    "both sides of 2^56": () => 2 ** 56 * (1 + (below(9) - 4) * 2 ** -23),
    "next to the largest float": () => 2 ** 127 * (1 + unit()),
    "subnormals": () => below(2 ** 24) * 2 ** -149,
  };
  for (const [shape, draw] of Object.entries(shapes)) {
    const numbers = Float32Array.from({ length: 2 * (FIRST + PATHS) }, draw);
    using table = gpu.upload(numbers);
    const { outputs, covariance } = await model.run({ table }, { paths: PATHS, firstPath: FIRST });
    const { mean, xx, xy, yy } = momentsOf(numbers);
    const errors = [
      outputs.x.mean / mean - 1,
      covariance.x.x / xx - 1,
      covariance.y.y / yy - 1,
      (covariance.x.y - xy) / Math.sqrt(xx) / Math.sqrt(yy),
    ];
    assert.ok(errors.every((error) => Math.abs(error) < 1e-14), `${shape}: ${errors}`);
  }
});

testInBothModes("the first output that is not finite is named, wherever it lies", async (gpu) => {
  using model = await monteCarlo(gpu, FROM_A_TABLE);
  const options = { paths: PATHS, firstPath: FIRST };
  for (const usual of [0, 1, 3.4e38]) {
    for (const path of [FIRST, FIRST + 1, 4096, 4096 + 64, 8000, FIRST + PATHS - 1]) {
      const numbers = new Float32Array(2 * (FIRST + PATHS + 300)).fill(usual);
      // Paths outside the range may run, and must not count.
      numbers.fill(NaN, 0, 2 * FIRST).fill(Infinity, 2 * path + 1);
      using table = gpu.upload(numbers);
      await assert.rejects(
        model.run({ table }, options),
        new RegExp(`y is not on path ${path}\\.`),
      );
    }
  }
  const numbers = new Float32Array(2 * (FIRST + PATHS + 300)).fill(NaN).fill(
    2,
    2 * FIRST,
    2 * (FIRST + PATHS),
  );
  using table = gpu.upload(numbers);
  assert.deepEqual((await model.run({ table }, options)).outputs.x, {
    mean: 2,
    variance: 0,
    standardError: 0,
  });
});
