import assert from "node:assert/strict";
import { columnOf } from "../../tools/accuracy/inputs.ts";
import { boundOf, errorOf, meetsBound } from "../../tools/accuracy/measure.ts";
import { resultsOf, trialsOf } from "../../tools/accuracy/trials.ts";
import { FUNCTIONS, typesOf } from "../../tools/math/mod.ts";
import { withOneNan } from "../double/reference.ts";
import { assertSameBits, fromPatterns } from "../support/bits.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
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

/** Holds a function of statistics to SciPy's results, if it is one: exactly, at its limits. */
async function assertAsSciPy(gpu, name, type) {
  const rows = vectorLines("scipy.txt").map((line) => line.split(" "))
    .flatMap(([own, ...numbers]) => own === name ? [numbers.map(Number)] : []);
  assert.equal(rows.length > 0, FUNCTIONS[name].bound === "relative");
  if (rows.length === 0) return;
  const inputs = rows[0].map((_, k) => columnOf(type, rows.map((row) => row[k])));
  const rounded = inputs.pop();
  const batch = { inputs, expected: [{ rounded, residual: rows.map(() => 0) }] };
  const results = await resultsOf(gpu, name, inputs);
  assertWithinBound(name, type, results, batch);
  assertExactAtLimits(name, results, batch, (x) => x === 0);
}

/** C99 leaves no slack where an argument is zero or infinite. */
function assertExactAtLimits(
  name,
  results,
  batch,
  isLimit = (x) => x === 0 || !Number.isFinite(x),
) {
  for (const trial of trialsOf(batch, results)) {
    if (!batch.inputs.some((x) => isLimit(x[trial.index]))) {
      continue;
    }
    assert.equal(trial.actual, trial.rounded, describe(name, batch, trial));
  }
}

/** Calls on arrays give one pattern for NaN, unless they only move bits. */
export function assertOneNan(name, results, inputs) {
  for (const result of results) {
    if (FUNCTIONS[name].movesBits || result instanceof Int32Array) continue;
    assertSameBits(result, withOneNan(result.slice()), name, inputs);
  }
}

/** Registers a test of each named function on its vectors, with all features and with none. */
export function testOnVectors(type, names) {
  for (const name of names) {
    // In f32 a long routine only wraps that of f64, so one mode will do.
    const register = type === "f32" && FUNCTIONS[name].isLong ? testOnGpu : testInBothModes;
    register(`math.${name} ${type} meets its bound on the vectors`, async (gpu) => {
      const vectors = vectorsOf(name, type);
      const results = await resultsOf(gpu, name, vectors.inputs);
      assertWithinBound(name, type, results, vectors);
      assertExactAtLimits(name, results, vectors);
      await assertAsSciPy(gpu, name, type);
      assertOneNan(name, results, vectors.inputs);
    });
  }
}
