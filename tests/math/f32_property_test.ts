// JavaScript's doubles have 29 bits to spare, so they judge far more inputs than the vectors hold.

import assert from "node:assert/strict";
import { inputsOf } from "../../tools/accuracy/inputs.ts";
import { resultsOf } from "../../tools/accuracy/trials.ts";
import { exponentOf, ulpExponent } from "../../tools/math/formats.ts";
import { FUNCTION_NAMES, FUNCTIONS, typesOf } from "../../tools/math/mod.ts";
import { bitsOf } from "../support/bits.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { assertOneNan, assertWithinBound } from "./cases.ts";

async function check(gpu, name, inputs) {
  const { inDoubles } = FUNCTIONS[name];
  const cases = Array.from(inputs[0], (_, k) => [inDoubles(...inputs.map((x) => x[k]))].flat());
  const expected = typesOf(name, "f32").results.map((type, part) => {
    const rounded = cases.map((exact) => type === "f32" ? Math.fround(exact[part]) : exact[part]);
    const residual = cases.map((exact, k) =>
      Number.isFinite(rounded[k])
        ? (exact[part] - rounded[k]) / 2 ** ulpExponent(exponentOf(exact[part]), "f32")
        : 0
    );
    return { rounded, residual };
  });
  const results = await resultsOf(gpu, name, inputs);
  assertWithinBound(name, "f32", results, { inputs, expected });
  assertOneNan(name, results, inputs);
}

for (const name of FUNCTION_NAMES.filter((name) => FUNCTIONS[name].inDoubles)) {
  testOnGpu(`math.${name} f32 meets its bound on seeded inputs`, async (gpu) => {
    await check(gpu, name, inputsOf(name, "f32", 50000, 1));
  });
}

testInBothModes(
  "sin and cos f32 meet their bound next to their zeros in every binade",
  async (gpu) => {
    const closest = [];
    for (let exponent = -23; exponent <= 104; exponent++) {
      // A continued fraction's denominators are the multiples that come closest to an integer.
      const distance = (m) => Math.abs(Math.sin(m * 2 ** (exponent + 1)));
      const turn = Math.abs(
        Math.atan2(Math.sin(2 ** (exponent + 2)), Math.cos(2 ** (exponent + 2))),
      );
      let [before, m, rest] = [0, 1, turn / (2 * Math.PI)];
      for (; m < 2 ** 24; rest = 1 / rest % 1) {
        if (distance(m) < 1e-3) closest.push(m * 2 ** exponent, -m * 2 ** exponent);
        [before, m] = [m, m * Math.floor(1 / rest) + before];
      }
    }
    assert.ok(closest.length > 1000);
    for (const name of ["sin", "cos"]) await check(gpu, name, [Float32Array.from(closest)]);
  },
);

testOnGpu(
  "f32 functions meet their bounds on both sides of where a reduction changes",
  async (gpu) => {
    const centres = [];
    for (let k = 1; k <= 512; k++) centres.push(k / 64, k * Math.LN2 / 2, k * Math.PI / 4);
    for (let exponent = -70; exponent <= 30; exponent++) {
      for (const m of [1, 4 / 3, Math.SQRT2, 1.5]) {
        centres.push(
          m * 2 ** exponent,
          m * 2 ** exponent - 1,
        );
      }
    }
    const neighbours = [...bitsOf(Float32Array.from(centres))].flatMap((bits) =>
      [-4, -3, -2, -1, 0, 1, 2, 3, 4].flatMap((step) => [bits + step, (bits + step) ^ (1 << 31)])
    );
    const x = new Float32Array(Uint32Array.from(neighbours).buffer);
    for (const name of ["exp", "expm1", "log", "log1p", "sin", "cos"]) await check(gpu, name, [x]);
  },
);
