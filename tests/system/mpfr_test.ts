// The tools that need MPFR: the reference values, the fitter and the accuracy task.

import assert from "node:assert/strict";
import { expectedOf } from "../../tools/accuracy/exact.ts";
import { generate, specNames } from "../../tools/fit/generate.ts";
import { F64, polynomial } from "../../tools/fit/spec.ts";
import { FUNCTION_NAMES } from "../../tools/math/mod.ts";
import { vectorsOf } from "../math/cases.ts";
import { outputOf } from "../support/examples.ts";

Deno.test("the reference reproduces every math vector, including those made elsewhere", () => {
  for (const type of ["f32", "f64"]) {
    for (const name of FUNCTION_NAMES) {
      const { inputs, expected } = vectorsOf(name, type);
      inputs[0].forEach((x, k) => {
        expectedOf(name, type, inputs.map((input) => input[k])).forEach((found, part) => {
          const { rounded, residual } = expected[part];
          assert.equal(found.rounded, rounded[k], `${name}(${x}) in ${type}`);
          assert.ok(
            Math.abs(found.residual - residual[k]) < 0.0006,
            `${name}(${x}): ${found.residual}`,
          );
        });
      });
    }
  }
});

Deno.test("the fitter finds Chebyshev's best approximation to a power", () => {
  const fit = { f: (x) => x.pow(4), interval: [-1, 1], degree: 3, weight: () => 1, format: F64 };
  const { value, error } = polynomial("", fit);
  [-1 / 8, 0, 1, 0].forEach((wanted, k) => assert.ok(Math.abs(value[k] - wanted) < 1e-3));
  assert.ok(Math.abs(error - 1 / 8) < 1e-3);
});

for (const name of specNames()) {
  Deno.test(`the committed coefficients are what the spec ${name} writes`, async () => {
    const { file, text } = await generate(name);
    assert.equal(Deno.readTextFileSync(file), text);
  });
}

const accuracy = (...args) => outputOf(Deno.execPath(), ["task", "--quiet", "accuracy", ...args]);

Deno.test("the accuracy task measures both widths, with a reference that MPFR accepts", async () => {
  const names = ["log1p", "sin", "erfcinv", "pow"];
  const { code, text } = await accuracy("--sweep", "16", "--samples", "12", ...names);
  assert.equal(code, 0, text);
  const rows = [...text.matchAll(/^\| (\w+) \| 2\^\d+ \| (\d) \| ([\d.]+) \|/gm)];
  assert.deepEqual(rows.map((row) => row[1]), [...names, ...names]);
  for (const [line, , bound, error] of rows) assert.ok(error > 0.45 && error < +bound, line);
});

Deno.test("the accuracy task names an argument that it cannot use", async () => {
  assert.match((await accuracy("tangent")).text, /no function "tangent"/);
  assert.match((await accuracy("--sweep", "33")).text, /--sweep .* 12 to 32; got "33"/);
});
