// Makes the generators' tables in src/random/tables, and the manual's tables of distributions.
//
//   deno task tables sobol FILE     FILE: scipy/stats/_sobol_direction_numbers.npz, of Debian's python3-scipy
//   deno task tables mtgp32 FILE    FILE: curand_mtgp32dc_p_11213.h, of conda-forge's libcurand-dev
//   deno task tables mt19937
//   deno task tables distributions

import { writeDocs } from "./accuracy/report.ts";
import { distributionTables } from "./tables/distributions.ts";
import { mt19937Table } from "./tables/mt19937.ts";
import { mtgp32Table } from "./tables/mtgp32.ts";
import { sobolTable } from "./tables/sobol.ts";

const makers = { sobol: sobolTable, mtgp32: mtgp32Table, mt19937: mt19937Table };
const [name, source] = Deno.args;
if (name === "distributions") {
  for (const [marker, table] of Object.entries(distributionTables())) {
    await writeDocs("distributions.md", marker, table);
  }
  Deno.exit(0);
}
if (!Object.hasOwn(makers, name) || (name !== "mt19937" && !source)) {
  console.error("Usage: deno task tables sobol FILE | mtgp32 FILE | mt19937 | distributions");
  Deno.exit(2);
}
const text = makers[name as keyof typeof makers](source);
const head = `// deno-fmt-ignore-file\n// Made by \`deno task tables ${name}\`. Do not edit.\n`;
Deno.writeTextFileSync(new URL(`../src/random/tables/${name}.ts`, import.meta.url), head + text);
