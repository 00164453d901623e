// The iterations behind the distribution functions, on far more cases than the vectors hold. These
// tests run beside the vectors', so that the long routines compile once.

import assert from "node:assert/strict";
import { resultsOf } from "../../tools/accuracy/trials.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const COUNT = 4000;

const resultOf = async (gpu, name, ...inputs) =>
  (await resultsOf(gpu, name, inputs.map((x) => Float64Array.from(x))))[0];

const INVERSES = [["gammainc", "gammaincinv", 1], ["betainc", "betaincinv", 2], [
  "stdtr",
  "stdtrit",
  1,
]];

for (const [name, inverse, shapeCount] of INVERSES) {
  testInBothModes(`${inverse} finds the point where ${name} crosses p`, async (gpu) => {
    const { unit } = seeded(18);
    const column = (value) => new Float64Array(COUNT).map(value);
    const shapes = Array.from({ length: shapeCount }, () => column(() => 10 ** (8 * unit() - 2)));
    const p = column((_, k) => k % 2 ? 0.001 + 0.998 * unit() : 2 ** (-100 * unit()));
    const x = await resultOf(gpu, inverse, ...shapes, p);
    const top = name === "betainc" ? 1 : Infinity;
    const [below, above] = await Promise.all([-1, 1].map((side) => {
      // An infinite result stands for one past the largest double.
      const beside = (v) =>
        Math.abs(v) === Infinity && Math.sign(v) !== side
          ? Math.sign(v) * Number.MAX_VALUE
          : v + side * Math.min(Math.max(Math.abs(v) * 1e-9, 1e-320), 1e300);
      return resultOf(
        gpu,
        name,
        ...shapes,
        x.map((v) => Math.min(Math.max(beside(v), name === "stdtr" ? -Infinity : 0), top)),
      );
    }));
    p.forEach((goal, k) =>
      assert.ok(
        below[k] <= goal && goal <= above[k],
        `${inverse}(${shapes.map((a) => a[k])}, ${goal}) = ${x[k]}`,
      )
    );
  });
}

testInBothModes(
  "a fraction that does not converge gives NaN, and spares its neighbours",
  async (gpu) => {
    const shapes = [1e14, 1e14, 1e14, 1, 1e100];
    assert.deepEqual(
      [...await resultOf(gpu, "gammainc", shapes, [1e14, 1e13, 1e15, 1e300, 1])],
      [NaN, 0, 1, 1, NaN],
    );
    assert.deepEqual([...await resultOf(gpu, "betainc", [1e14], [1e14], [0.5])], [NaN]);
    assert.deepEqual([...await resultOf(gpu, "gammaincinv", [1e14], [0.5])], [NaN]);
  },
);
