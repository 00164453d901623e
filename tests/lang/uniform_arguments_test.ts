// A driver treats values that are the same for every thread differently, and may never finish
// compiling a long routine of them.

import assert from "node:assert/strict";
import { math } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { outputOf } from "./running.ts";

const [a, b] = [0.3, 1.7];

const FORMULAS = [
  ["exp(-a) / b", Math.exp(-a) / b],
  ["sqrt(log(b)) + pow(b, a)", Math.sqrt(Math.log(b)) + b ** a],
  ["max(sin(a), cos(b)) * inverseSqrt(b)", Math.sin(a) / Math.sqrt(b)],
  ["normcdfinv(normcdf(a)) % b", a],
  ["tan(atan2(a, b)) * asinh(sinh(b))", a],
  ["gammainc(1, a) * tgamma(b * 0 + 4)", -6 * Math.expm1(-a)],
  [`${"(".repeat(12)}a${" * b + a) / b".repeat(12)}`, a + 12 * a / b],
];

testInBothModes("formulas of parameters alone compile, and are right", async (gpu) => {
  for (const [formula, expected] of FORMULAS) {
    const spec = { params: { a: "f64", b: "f64" }, values: { a, b } };
    const body = `let y = ${formula}; if (y > 0.0) { out[0] = y; }`;
    const [found] = await outputOf(gpu, "f64", 1, body, spec);
    assert.ok(Math.abs(found / expected - 1) < 1e-14, `${formula} is ${found}`);
  }
  using y = gpu.upload(Float64Array.of(3));
  assert.deepEqual([...await math.pow(2, y, y).read()], [8]);
});
