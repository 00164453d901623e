// The start of each new draw's stream. Run this to pin a new draw; a pinned stream never changes.
//
//   deno run -A tests/support/law_streams.ts

import { createGenerator, openGpu } from "../../mod.ts";
import { drained } from "./fits.ts";
import { REAL_DRAWS, WHOLE_DRAWS } from "./law_draws.ts";

export const PINNED = new URL("../fixtures/law_streams.json", import.meta.url);

export async function firstValues(gpu) {
  const reals = REAL_DRAWS.flatMap(([call, options]) =>
    ["f32", "f64"].map((type) => [call, { ...options, type }])
  );
  const draws = [
    ...[...reals, ...WHOLE_DRAWS].map((draw) => ["philox", ...draw]),
    ...["xorwow", "mrg32k3a", "mtgp32", "mt19937"].map((name) => [name, "integers", { max: 1e6 }]),
  ];
  return Object.fromEntries(
    await Promise.all(draws.map(async ([engine, call, options]) => {
      using rng = createGenerator(gpu, engine, { seed: 2026 });
      const values = Array.from(await drained(rng[call](10, options)), Number);
      return [`${engine} ${call} ${JSON.stringify(options ?? {}).replaceAll('"', "")}`, values];
    })),
  );
}

if (import.meta.main) {
  using gpu = await openGpu();
  const streams = { ...await firstValues(gpu), ...JSON.parse(Deno.readTextFileSync(PINNED)) };
  const lines = Object.entries(streams).map(([name, values]) => `"${name}": [${values}]`);
  Deno.writeTextFileSync(PINNED, `{\n${lines.join(",\n")}\n}\n`);
}
