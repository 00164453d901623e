// Prints a report on this machine's GPU, for a bug report. Exits with 1 if anything is wrong.
//
//   deno task doctor [--without f64,int64,subgroups] [--reproducible]

import { parseArgs } from "node:util";
import { type Feature, openGpu, selfTest } from "../mod.ts";

console.log(`System: ${Deno.build.target}`);
try {
  const { values } = parseArgs({
    args: Deno.args,
    options: { without: { type: "string" }, reproducible: { type: "boolean" } },
  });
  const without = values.without?.split(",").map((name) => name.trim() as Feature);
  // The report holds each failure.
  using gpu = await openGpu({ without, reproducible: values.reproducible, onError() {} });
  const { passed, text } = await selfTest(gpu);
  console.log(text);
  if (!passed) Deno.exitCode = 1;
} catch (error) {
  console.error(`Nothing was checked: ${(error as Error).message}`);
  Deno.exitCode = 1;
}
