// Every accuracy test leans on this measure.

import assert from "node:assert/strict";
import { meetsBound, ulpError } from "../../tools/accuracy/measure.ts";
import { largestOf } from "../../tools/math/formats.ts";

const error = (actual, rounded, residual) => ulpError(actual, { rounded, residual }, "f32");

Deno.test("an error is the whole distance to the exact value, in that value's ulps", () => {
  assert.equal(error(1.5, 1.5, -0.25), 0.25);
  assert.equal(error(1.5 + 2 ** -23, 1.5, -0.25), 1.25);
  assert.equal(error(1 - 2 ** -24, 1, -0.25), 0.75);
  assert.equal(error(1 - 2 ** -24, 1, 0.25), 0.75);
  assert.equal(error(1 + 2 ** -23, 1, -0), 2);
  assert.equal(error(2 ** -149, 0, 0.25), 0.75);
  assert.equal(error(Infinity, largestOf("f32"), 0.25), 0.75);
  assert.equal(ulpError(5e-324, { rounded: 1.5e-323, residual: 0.25 }, "f64"), 2.25);
});

Deno.test("a wrong sign or class is infinitely wrong", () => {
  assert.equal(error(NaN, NaN, 0), 0);
  const wrong = [[0, -0], [NaN, 1], [1, NaN], [Infinity, 1e38], [largestOf("f32"), Infinity]];
  for (const [actual, rounded] of wrong) assert.equal(error(actual, rounded, 0), Infinity);
});

Deno.test("an exact function has no slack, and a bound excludes itself", () => {
  assert.ok(!meetsBound("sqrt", "f32", { actual: 1.5 + 2 ** -23, rounded: 1.5, residual: 0.499 }));
  assert.ok(meetsBound("exp", "f32", { actual: 1.5 + 2 ** -23, rounded: 1.5, residual: 0.001 }));
  assert.ok(!meetsBound("exp", "f32", { actual: 1.5 + 2 ** -23, rounded: 1.5, residual: 0 }));
});
