import assert from "node:assert/strict";
import { math } from "../../mod.ts";
import { arityOf, BOUNDS, meetsBound, ulpError } from "../../tools/accuracy/functions.ts";
import { withOneNan } from "../double/reference.ts";
import { applied, assertSameBits, fromPatterns } from "../support/bits.ts";
import { testInBothModes } from "../support/gpus.ts";
import { vectorLines, vectorNames } from "../support/vectors.ts";

/** A function's vectors: those recorded beside CUDA, if it has any, and those made with MPFR. */
export function vectorsOf(name, type) {
  const recorded = `${name === "abs" ? "fabs" : name}_${type}`;
  const lines = [
    ...vectorNames("math").includes(recorded) ? vectorLines(`math/${recorded}.txt`) : [],
    ...vectorLines(`mpfr/${name}_${type}.txt`),
  ].map((line) => line.split(" "));
  const column = (k) => fromPatterns(type, lines.map((line) => BigInt(`0x${line[k]}`)));
  const arity = arityOf(name);
  return {
    inputs: Array.from({ length: arity }, (_, k) => column(k)),
    expected: Array.from(
      column(arity),
      (rounded, k) => ({ rounded, residual: Number(lines[k][arity + 1]) }),
    ),
  };
}

const show = (x) => Object.is(x, -0) ? "-0" : String(x);

/** Fails, showing the first few, if any of `results` misses the function's bound. */
export function assertWithinBound(name, type, results, { inputs, expected }) {
  assert.equal(results.length, expected.length);
  const misses = [...expected.keys()].filter((k) =>
    !meetsBound(name, type, results[k], expected[k])
  );
  const describe = (k) =>
    `${name}(${inputs.map((input) => show(input[k])).join(", ")}) = ${show(results[k])}, not ` +
    `${show(expected[k].rounded)}: ${ulpError(results[k], expected[k], type).toFixed(3)} ulp`;
  assert.ok(
    misses.length === 0,
    `${misses.length} of ${results.length} ${type} results miss the bound of ${
      BOUNDS[name]
    } ulp:\n` +
      misses.slice(0, 8).map(describe).join("\n"),
  );
}

/** C99 leaves no slack where an argument is zero or infinite. */
function assertExactAtLimits(name, results, { inputs, expected }) {
  expected.forEach(({ rounded }, k) => {
    const at = inputs.map((input) => input[k]);
    if (at.every((x) => x !== 0 && Number.isFinite(x))) return;
    assert.equal(results[k], rounded, `${name}(${at.map(show).join(", ")}) is ${show(results[k])}`);
  });
}

/** Registers a test of each named function on its vectors, with all features and with none. */
export function testOnVectors(type, names) {
  for (const name of names) {
    testInBothModes(`math.${name} ${type} meets its bound on the vectors`, async (gpu) => {
      const vectors = vectorsOf(name, type);
      const results = await applied(gpu, math[name], vectors.inputs);
      assertWithinBound(name, type, results, vectors);
      assertExactAtLimits(name, results, vectors);
      if (name !== "abs") {
        assertSameBits(results, withOneNan(results.slice()), name, vectors.inputs);
      }
    });
  }
}
