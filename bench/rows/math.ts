import assert from "node:assert/strict";
import { type FloatType, type GpuArray, kernel, math } from "../../mod.ts";
import { FORMATS, FUNCTION_NAMES, type FunctionName } from "../../tools/accuracy/functions.ts";
import { erf, erfc, inverseOf, normcdf } from "../exact.ts";
import { type Area, PORTABLE, type Row } from "../row.ts";

const PERIOD = 4096;
/** Irrational steps scatter neighbouring elements over the range, so branches diverge. */
const STEPS = [0.6180339887498949, 0.4142135623730951];

type Range = [low: number, high: number];

/** Each function in JavaScript, and its arguments' ranges, which cuda/math.cu repeats. */
const CASES: Record<FunctionName, [exact: (...x: number[]) => number, ...Range[]]> = {
  abs: [Math.abs, [-100, 100]],
  ceil: [Math.ceil, [-100, 100]],
  floor: [Math.floor, [-100, 100]],
  fmod: [(x, y) => x % y, [-1000, 1000], [1, 10]],
  sqrt: [Math.sqrt, [0, 100]],
  rsqrt: [(x) => x ** -0.5, [0, 100]],
  exp: [Math.exp, [-10, 10]],
  expm1: [Math.expm1, [-10, 10]],
  log: [Math.log, [0, 100]],
  log1p: [Math.log1p, [-1, 10]],
  pow: [Math.pow, [0, 10], [-5, 5]],
  sin: [Math.sin, [-100, 100]],
  cos: [Math.cos, [-100, 100]],
  erf: [erf, [-3, 3]],
  erfc: [erfc, [-3, 3]],
  erfcinv: [inverseOf(erfc), [0, 2]],
  normcdf: [normcdf, [-4, 4]],
  normcdfinv: [inverseOf(normcdf), [0, 1]],
};

function row(name: FunctionName, type: FloatType): Row {
  const [exact, ...ranges] = CASES[name];
  const Floats = FORMATS[type].Array;
  return {
    name: `${name} ${type}`,
    peer: `${name} ${type}`,
    target: name === "pow" || name === "erfcinv" ? 0.8 : 0.95,
    async prepare(gpu, bytes, cleanup) {
      const length = bytes / Floats.BYTES_PER_ELEMENT;
      const periods = ranges.map(([low, high], operand) =>
        new Floats(PERIOD).map((_, k) => low + (high - low) * ((k + 1) * STEPS[operand] % 1))
      );
      using repeat = await kernel(gpu, {
        buffers: { period: type },
        outputs: { values: type },
        body: `values[i] = period[i % ${PERIOD}u];`,
      });
      const operands = periods.map((numbers) => {
        const values = cleanup.use(gpu.alloc(type, length));
        repeat.run(length, { period: cleanup.use(gpu.upload(numbers)), values });
        return values;
      });
      const out = cleanup.use(gpu.alloc(type, length));
      return {
        amount: length,
        run: () => (math[name] as (...arrays: GpuArray[]) => unknown)(...operands, out),
        async check() {
          (await out.subarray(-PERIOD).read()).forEach((result, k) => {
            const expected = exact(...periods.map((numbers) => numbers[k]));
            assert.ok(
              Math.abs(result - expected) <= 1e-6 * Math.abs(expected),
              `${result} for ${expected}`,
            );
          });
        },
      };
    },
  };
}

function integerRow(name: FunctionName): Row {
  const target = ["exp", "log", "sin"].includes(name) ? 0.1 : undefined;
  return { ...row(name, "f64"), name: `${name} f64, portable`, target, without: PORTABLE };
}

/** The math functions on arrays, beside CUDA's. Memory bounds nearly all of them. */
export const mathArea: Area = {
  name: "math",
  unit: "G values/s",
  peers: ["math"],
  rows: [
    ...FUNCTION_NAMES.map((name) => row(name, "f32")),
    ...FUNCTION_NAMES.map((name) => row(name, "f64")),
    ...FUNCTION_NAMES.map(integerRow),
  ],
};
