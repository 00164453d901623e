import assert from "node:assert/strict";
import { resultsOf } from "../../../tools/accuracy/trials.ts";
import { FUNCTIONS } from "../../../tools/math/mod.ts";
import { CORRECTLY_ROUNDED } from "../../../wgsl/math/f32/rounded.wgsl.ts";
import { assertOneNan, assertWithinBound, vectorsOf } from "../../math/cases.ts";
import { assertSameBits, fromPatterns } from "../../support/bits.ts";
import { vectorLines } from "../../support/vectors.ts";

async function assertCorrectlyRounded(gpu, name, results, { inputs, expected: [{ rounded }] }) {
  const at = rounded.findIndex((value, k) => !Object.is(value, results[k]));
  assert.equal(at, -1, `${name}(${inputs[0][at]}) is ${results[at]}, not ${rounded[at]}`);
  const rows = vectorLines(`ties/${name}.txt`).map((line) => line.split(" "));
  const [x, y] = [0, 1].map((k) => fromPatterns("f32", rows.map((row) => BigInt(`0x${row[k]}`))));
  assertSameBits((await resultsOf(gpu, name, [x]))[0], y, name, [x]);
}

/** Each function on its vectors, where it must keep its bound too. */
export const mathCases = (type) =>
  Object.fromEntries(
    Object.keys(FUNCTIONS).map((name) => [`math.${name} ${type}`, async (gpu) => {
      const vectors = vectorsOf(name, type);
      const results = await resultsOf(gpu, name, vectors.inputs);
      assertWithinBound(name, type, results, vectors);
      assertOneNan(name, results, vectors.inputs);
      if (type === "f32" && CORRECTLY_ROUNDED.includes(name)) {
        await assertCorrectlyRounded(gpu, name, results[0], vectors);
      }
      return results;
    }]),
  );
