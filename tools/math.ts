// Writes what follows from the descriptors in tools/math: the array calls, the list of CUDA's peers,
// the tables in the manual, and the vectors of the functions that are named.
//
//   deno task math [functions]

import { writeDocs } from "./accuracy/report.ts";
import { formatted } from "./formatted.ts";
import { FUNCTION_NAMES } from "./math/mod.ts";
import { arrayCalls, cudaList, docsTable, namesTable } from "./math/texts.ts";

const unknown = Deno.args.find((name) => !FUNCTION_NAMES.includes(name));
if (unknown) {
  console.error(`There is no function "${unknown}": choose from ${FUNCTION_NAMES.join(", ")}`);
  Deno.exit(2);
}

const write = (path: string, text: string) =>
  Deno.writeTextFileSync(new URL(`../${path}`, import.meta.url), text);

write("src/elementwise/functions.ts", await formatted(arrayCalls()));
write("bench/cuda/functions.inc", cudaList());
await writeDocs("math.md", "functions", docsTable());
await writeDocs("numpy.md", "names", namesTable());
for (const name of Deno.args) (await import("./math/vectors.ts")).writeVectors(name);
