// Prints the seconds from each math function's first call to its result, with a cold shader cache.
//
//   deno task bench:first-call

import { type GpuArray, math, openGpu } from "../mod.ts";
import { arityOf, FUNCTION_NAMES } from "../tools/accuracy/functions.ts";
import { NO_SHADER_CACHE } from "./cold.ts";
import { PORTABLE } from "./row.ts";

const TARGET_SECONDS = 3;

for (const [name, value] of Object.entries(NO_SHADER_CACHE)) Deno.env.set(name, value);

using native = await openGpu();
using portable = await openGpu({ without: PORTABLE });
const columns = [[native, "f32"], [native, "f64"], [portable, "f64"]] as const;

console.log(`${native.info.adapter}, target ${TARGET_SECONDS} s\n`);
console.log("| first call (s) | f32 | f64 | f64, portable |\n|---|--:|--:|--:|");
for (const name of FUNCTION_NAMES) {
  const cells = [];
  for (const [gpu, type] of columns) {
    using x = gpu.alloc(type, 1024);
    await gpu.done();
    const start = performance.now();
    using y = (math[name] as (...x: GpuArray[]) => GpuArray)(...Array(arityOf(name)).fill(x));
    await y.read();
    const seconds = (performance.now() - start) / 1000;
    cells.push(`${seconds.toFixed(2)}${seconds > TARGET_SECONDS ? " (missed)" : ""}`);
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
