import assert from "node:assert/strict";
import { type FloatType, kernel } from "../../mod.ts";
import { columnOf } from "../../tools/accuracy/inputs.ts";
import { called } from "../../tools/accuracy/trials.ts";
import { FORMATS } from "../../tools/math/formats.ts";
import { FUNCTION_NAMES, FUNCTIONS, isInCuda, typesOf } from "../../tools/math/mod.ts";
import { expectedResults } from "../expected.ts";
import { type Area, meanRatio, portably, type Row } from "../row.ts";

const PERIOD = 4096;
/** Irrational steps scatter neighbouring elements over the range, so branches diverge. */
const STEPS = [0.6180339887498949, 0.4142135623730951, 0.7320508075688772];
/** A function that iterates gets this share of the elements. */
const LONG_SHARE = 1 / 128;

function row(name: string, type: FloatType): Row {
  const { ranges, target = 0.9, isLong } = FUNCTIONS[name];
  const { inputs, results } = typesOf(name, type);
  return {
    name: `${name} ${type}`,
    ...isInCuda(FUNCTIONS[name]) ? { peer: `${name} ${type}`, target } : {},
    async prepare(gpu, bytes, cleanup) {
      const length = bytes * (isLong ? LONG_SHARE : 1) / FORMATS[type].Array.BYTES_PER_ELEMENT;
      const periods = ranges.map(([low, high], operand) => {
        const at = (k: number) => low + (high - low) * ((k + 1) * STEPS[operand] % 1);
        return columnOf(inputs[operand], Array.from({ length: PERIOD }, (_, k) => at(k)));
      });
      const operands = await Promise.all(inputs.map(async (input, k) => {
        using repeat = await kernel(gpu, {
          buffers: { period: input },
          outputs: { values: input },
          body: `values[i] = period[i % ${PERIOD}u];`,
        });
        const values = cleanup.use(gpu.alloc(input, length));
        repeat.run(length, { period: cleanup.use(gpu.upload(periods[k])), values });
        return values;
      }));
      const outs = results.map((result) => cleanup.use(gpu.alloc(result, length)));
      return {
        amount: length,
        run: () => called(name, ...operands, outs.length > 1 ? outs : outs[0]),
        async check() {
          for (const [part, expected] of (await expectedResults(gpu, name, periods)).entries()) {
            (await outs[part].subarray(-PERIOD).read()).forEach((result, k) => {
              const tolerance = 1e-6 * Math.max(Math.abs(expected[k]), 1);
              assert.ok(
                Math.abs(result - expected[k]) <= tolerance,
                `${result} for ${expected[k]}`,
              );
            });
          }
        },
      };
    },
  };
}

const portableRow = (name: string): Row =>
  portably(row(name, "f64"), ["exp", "log", "sin"].includes(name) ? 0.1 : undefined);

const rowsOf = (type: FloatType): Row[] => FUNCTION_NAMES.map((name) => row(name, type));
const [singles, doubles] = [rowsOf("f32"), rowsOf("f64")];

/** The math functions on arrays, beside CUDA's. Memory bounds nearly all of them. */
export const mathArea: Area = {
  name: "math",
  unit: "G values/s",
  peers: ["math"],
  rows: [...singles, ...doubles, ...FUNCTION_NAMES.map(portableRow)],
  summary: (ours, peers) => [
    `\nGeometric mean in f32: ${meanRatio(singles, ours, peers)}.`,
    `In f64: ${meanRatio(doubles, ours, peers)}.`,
  ],
};
