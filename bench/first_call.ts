// Prints the seconds from each math function's first call to its result, with a cold shader cache.
//
//   deno task bench:first-call [functions]

import { openGpu } from "../mod.ts";
import { checkChoice } from "../src/core/values.ts";
import { called } from "../tools/accuracy/trials.ts";
import { FUNCTION_NAMES, FUNCTIONS, typesOf } from "../tools/math/mod.ts";
import { NO_SHADER_CACHE } from "./cold.ts";
import { PORTABLE } from "./row.ts";

/** In seconds, for most functions and for those that iterate. */
const [TARGET, LONG_TARGET] = [3, 5];

for (const name of Deno.args) checkChoice("A function", name, FUNCTION_NAMES);
for (const [name, value] of Object.entries(NO_SHADER_CACHE)) Deno.env.set(name, value);

using native = await openGpu();
using portable = await openGpu({ without: PORTABLE });
const columns = [[native, "f32"], [native, "f64"], [portable, "f64"]] as const;

console.log(
  `${native.info.adapter}, target ${TARGET} s, or ${LONG_TARGET} s for those that iterate\n`,
);
console.log("| first call (s) | f32 | f64 | f64, portable |\n|---|--:|--:|--:|");
for (const name of Deno.args.length > 0 ? Deno.args : FUNCTION_NAMES) {
  const target = FUNCTIONS[name].isLong ? LONG_TARGET : TARGET;
  const cells = [];
  for (const [gpu, type] of columns) {
    using cleanup = new DisposableStack();
    const operands = typesOf(name, type).inputs.map((each) => cleanup.use(gpu.alloc(each, 1024)));
    await gpu.done();
    const start = performance.now();
    await Promise.all(called(name, ...operands).map((result) => cleanup.use(result).read()));
    const seconds = (performance.now() - start) / 1000;
    cells.push(`${seconds.toFixed(2)}${seconds > target ? " (missed)" : ""}`);
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
