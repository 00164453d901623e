// Measures each math function's worst error, and fails if one is out of bounds.
//
//   deno task accuracy [--type f32|f64] [--sweep BITS] [--samples BITS] [functions]
//
// One-argument f32 functions are swept over 2^32 inputs against an f64 reference on the GPU. The
// rest, and everything on an adapter without f64, get 2^20 samples against MPFR. A software driver
// gets fewer. A full run on hardware with f64 also writes the tables in docs/math.md.

import { parseArgs } from "node:util";
import { openGpu } from "../mod.ts";
import { type Finding, worseOf } from "./accuracy/measure.ts";
import { tableHead, tableRow, writeDocs } from "./accuracy/report.ts";
import { Oracle, sample } from "./accuracy/sampling.ts";
import { sweep } from "./accuracy/sweep.ts";
import { VARIANTS } from "./accuracy/variants.ts";
import { FLOAT_TYPES, type FloatType } from "./math/formats.ts";
import { FUNCTION_NAMES, FUNCTIONS } from "./math/mod.ts";

/** The references of the functions of statistics are long sums, so they get fewer samples. */
const SLOWNESS = 128;

function refuse(message: string): never {
  console.error(message);
  Deno.exit(2);
}

function choose<T extends string>(
  what: string,
  given: string[],
  known: readonly T[],
): readonly T[] {
  const unknown = given.find((name) => !known.includes(name as T));
  if (unknown !== undefined) {
    refuse(`There is no ${what} "${unknown}": choose from ${known.join(", ")}`);
  }
  return given.length > 0 ? given as T[] : known;
}

function bits(option: string, given: string | number, most: number): number {
  const value = Number(given);
  if (Number.isInteger(value) && value >= 12 && value <= most) return value;
  refuse(`--${option} takes a power of two's exponent, from 12 to ${most}; got "${given}"`);
}

const text = { type: "string" } as const;
const { values: options, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { type: text, sweep: text, samples: text },
});
const names = choose("function", positionals, FUNCTION_NAMES);
const types = choose<FloatType>("type", options.type ? [options.type] : [], FLOAT_TYPES);

using native = await openGpu();
using portable = await openGpu({ without: ["f64", "int64"] });
const { adapter, software, f64 } = native.info;
const sweepBits = bits("sweep", options.sweep ?? (software ? 20 : 32), 32);
const samples = 2 ** bits("samples", options.samples ?? (software ? 14 : 20), 24);
using oracle = new Oracle();

async function measure(name: string, type: FloatType): Promise<string> {
  const { isLong, sweep: parts } = FUNCTIONS[name];
  const isSwept = type === "f32" && parts && f64;
  const count = isSwept ? 2 ** sweepBits : isLong ? samples / SLOWNESS : samples;
  const findings: Finding[] = [];
  if (isSwept) {
    for (const variant of VARIANTS) {
      const each = [];
      for (const part of parts.keys()) {
        each.push(await sweep(native, name, part, variant, sweepBits));
      }
      findings.push(each.reduce(worseOf));
    }
  } else {
    const batches = await oracle.batches(name, type, count);
    for (const gpu of [native, portable]) findings.push(await sample(gpu, name, type, batches));
  }
  if (findings.some((finding) => !finding.passed)) Deno.exitCode = 1;
  return tableRow(name, type, count, findings);
}

const lines: string[] = [];
function print(line: string): void {
  console.log(line);
  lines.push(line);
}

print(`Worst errors, from \`deno task accuracy\` on ${adapter}.`);
for (const type of types) {
  print(`\n${tableHead(type)}`);
  for (const name of names) print(await measure(name, type));
}
if (Deno.args.length === 0 && f64 && !software && !Deno.exitCode) {
  await writeDocs("math.md", "accuracy", lines.join("\n"));
}
