import assert from "node:assert/strict";
import { boundOf, errorOf, meetsBound } from "../../tools/accuracy/measure.ts";
import { resultsOf, trialsOf } from "../../tools/accuracy/trials.ts";
import { FUNCTIONS, typesOf } from "../../tools/math/mod.ts";
import { withOneNan } from "../double/reference.ts";
import { assertSameBits, fromPatterns } from "../support/bits.ts";
import { testInBothModes } from "../support/gpus.ts";
import { vectorLines, vectorNames } from "../support/vectors.ts";

/** A function's vectors: those recorded beside CUDA, if it has any, and those made with MPFR. */
export function vectorsOf(name, type) {
  const recorded = `${FUNCTIONS[name].cudaName ?? name}_${type}`;
  const lines = [
    ...vectorNames("math").includes(recorded) ? vectorLines(`math/${recorded}.txt`) : [],
    ...vectorLines(`mpfr/${name}_${type}.txt`),
  ].map((line) => line.split(" "));
  const column = (type, k) => fromPatterns(type, lines.map((line) => BigInt(`0x${line[k]}`)));
  const { inputs, results } = typesOf(name, type);
  return {
    inputs: inputs.map(column),
    expected: results.map((result, part) => ({
      rounded: column(result, inputs.length + 2 * part),
      residual: lines.map((line) => Number(line[inputs.length + 2 * part + 1])),
    })),
  };
}

const show = (x) => Object.is(x, -0) ? "-0" : String(x);

const describe = (name, { inputs }, { index, actual, rounded }) =>
  `${name}(${inputs.map((input) => show(input[index])).join(", ")}) gave ${show(actual)}, not ` +
  show(rounded);

/** Fails, showing the first few, if any of `results` misses the function's bound. */
export function assertWithinBound(name, type, results, batch) {
  assert.deepEqual(results.map((x) => x.length), batch.expected.map((x) => x.rounded.length));
  const misses = [...trialsOf(batch, results).filter((trial) => !meetsBound(name, type, trial))];
  const lines = misses.slice(0, 8).map((trial) =>
    `${describe(name, batch, trial)}: ${errorOf(name, type, trial).toPrecision(4)}`
  );
  assert.ok(
    misses.length === 0,
    `${misses.length} ${type} results miss the bound of ${boundOf(name, type)}:\n${
      lines.join("\n")
    }`,
  );
}

/** C99 leaves no slack where an argument is zero or infinite. */
function assertExactAtLimits(name, results, batch) {
  for (const trial of trialsOf(batch, results)) {
    if (batch.inputs.every((x) => x[trial.index] !== 0 && Number.isFinite(x[trial.index]))) {
      continue;
    }
    assert.equal(trial.actual, trial.rounded, describe(name, batch, trial));
  }
}

/** Registers a test of each named function on its vectors, with all features and with none. */
export function testOnVectors(type, names) {
  for (const name of names) {
    testInBothModes(`math.${name} ${type} meets its bound on the vectors`, async (gpu) => {
      const vectors = vectorsOf(name, type);
      const results = await resultsOf(gpu, name, vectors.inputs);
      assertWithinBound(name, type, results, vectors);
      assertExactAtLimits(name, results, vectors);
      for (const result of FUNCTIONS[name].movesBits ? [] : results) {
        if (result instanceof Int32Array) continue;
        assertSameBits(result, withOneNan(result.slice()), name, vectors.inputs);
      }
    });
  }
}
