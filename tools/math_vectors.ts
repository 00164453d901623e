// Writes tests/vectors/mpfr, so that the math tests need no MPFR.
//
//   deno run -A tools/math_vectors.ts

import { Buffer } from "node:buffer";
import { expectedOf } from "./accuracy/exact.ts";
import { BOUNDS, type FloatType, FORMATS, FUNCTION_NAMES } from "./accuracy/functions.ts";
import { inputsOf } from "./accuracy/inputs.ts";

const SEED = 754;

function hex(value: number, type: FloatType): string {
  return Buffer.from(FORMATS[type].Array.of(value).buffer).reverse().toString("hex");
}

/** Three decimals, keeping the sign of a zero. */
function decimal(value: number): string {
  return (value < 0 || Object.is(value, -0) ? "-" : "") + Math.abs(value).toFixed(3);
}

for (const type of ["f32", "f64"] as const) {
  for (const name of FUNCTION_NAMES) {
    const inputs = inputsOf(name, type, BOUNDS[name] > 0 || name === "fmod" ? 1000 : 100, SEED);
    const lines = Array.from(inputs[0], (x, k) => {
      const { rounded, residual } = expectedOf(name, type, x, inputs[1]?.[k]);
      const values = [...inputs.map((input) => input[k]), rounded];
      return `${values.map((value) => hex(value, type)).join(" ")} ${decimal(residual)}\n`;
    });
    const file = new URL(`../tests/vectors/mpfr/${name}_${type}.txt`, import.meta.url);
    Deno.writeTextFileSync(file, lines.join(""));
  }
}
