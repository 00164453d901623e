// Adds the digests of new cases to the fixture. A pinned digest never changes.
//
//   deno run -A tests/reproducible/pin.ts

import { openGpu } from "../../mod.ts";
import { ARRAY_CASES } from "./cases/arrays.ts";
import { mathCases } from "./cases/math.ts";
import { PROGRAM_CASES } from "./cases/programs.ts";
import { RANDOM_CASES } from "./cases/random.ts";
import { digestOfCase } from "./digests.ts";

const PINNED = new URL("../fixtures/digests.json", import.meta.url);

using gpu = await openGpu({ reproducible: true });
const digests = JSON.parse(Deno.readTextFileSync(PINNED));
const cases = {
  ...PROGRAM_CASES,
  ...ARRAY_CASES,
  ...RANDOM_CASES,
  ...mathCases("f32"),
  ...mathCases("f64"),
};
for (const [name, run] of Object.entries(cases)) {
  digests[name] ??= await digestOfCase(gpu, run);
  Deno.writeTextFileSync(PINNED, `${JSON.stringify(digests, null, 2)}\n`);
}
