// Fits the library's coefficients with MPFR. Each file in fit/specs writes one file in wgsl/.
//
//   deno task fit [specs]

import { errorText, generate, specNames } from "./fit/generate.ts";

const known = specNames();
const unknown = Deno.args.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no spec "${unknown}": the specs are ${known.join(", ")}`);
  Deno.exit(2);
}

for (const name of Deno.args.length > 0 ? Deno.args : known) {
  const { file, text, constants } = await generate(name);
  Deno.writeTextFileSync(file, text);
  console.log(name);
  for (const [key, { error }] of Object.entries(constants)) {
    if (error !== undefined) console.log(`  ${key.padEnd(28)} ${errorText(error)}`);
  }
}
