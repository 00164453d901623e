// Writes tests/vectors/mpfr, so that the math tests need no MPFR.

import { Buffer } from "node:buffer";
import { batchOf } from "../accuracy/batch.ts";
import { columnOf } from "../accuracy/inputs.ts";
import { FLOAT_TYPES, type FloatType, isNegative } from "./formats.ts";
import { FUNCTIONS, typesOf } from "./mod.ts";

const SEED = 754;
const USUAL_CASES = 300;

function hex(value: number, type: FloatType | "i32"): string {
  return Buffer.from(columnOf(type, [value]).buffer).reverse().toString("hex");
}

/** Three decimals, keeping the sign of a zero. */
const decimal = (x: number): string => (isNegative(x) ? "-" : "") + Math.abs(x).toFixed(3);

export function writeVectors(name: string): void {
  for (const type of FLOAT_TYPES) {
    const types = typesOf(name, type);
    const count = FUNCTIONS[name].cases ?? USUAL_CASES;
    const { inputs, expected } = batchOf({ name, type, count, seed: SEED });
    const lines = Array.from(inputs[0], (_, k) =>
      [
        ...inputs.map((input, at) => hex(input[k], types.inputs[at])),
        ...expected.map(({ rounded, residual }, part) =>
          `${hex(rounded[k], types.results[part])} ${decimal(residual[k])}`
        ),
      ].join(" ") + "\n");
    const file = new URL(`../../tests/vectors/mpfr/${name}_${type}.txt`, import.meta.url);
    Deno.writeTextFileSync(file, lines.join(""));
  }
}
