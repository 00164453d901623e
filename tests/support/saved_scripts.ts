// An odd mix of calls for each engine, before and after a save. Run as a program, this restores the
// generators in the JSON on its input and prints how they go on.

import { createGenerator, openGpu, restoreGenerator } from "../../mod.ts";
import { seeded } from "./seeded.ts";

export const SAVED_CASES = {
  philox: ["philox", { seed: 2n ** 63n + 1n, offset: 7 }],
  xorwow: ["xorwow", { seed: 2, ordering: "seeded" }],
  mrg32k3a: ["mrg32k3a", { seed: 3, offset: 2n ** 50n, ordering: "legacy" }],
  mtgp32: ["mtgp32", { seed: 4, ordering: "legacy" }],
  mt19937: ["mt19937", { seed: 5 }],
  sobol32: ["sobol32", {
    dimensions: 3,
    scramble: { directions: seeded(1).words(96), constants: seeded(2).words(3) },
  }],
  sobol64: ["sobol64", { dimensions: 3, offset: 99, scramble: { seed: 6 } }],
};

export function startedGenerator(gpu, name) {
  const rng = createGenerator(gpu, ...SAVED_CASES[name]);
  const scale = name === "mt19937" ? 1 : 31;
  rng.uniform(999 * scale, { type: "f64" });
  rng.poisson(501 * scale, { lambda: 9000 });
  rng.normal(3);
  rng.uniform(33, { type: "f64" });
  return rng;
}

/** The next values, with those that are exact on every adapter first. */
export async function continuation(rng) {
  const length = rng.engine === "mt19937" ? 3000 : 300000;
  const exact = [rng.uniform(length), rng.uniform(30, { type: "f64" })];
  const counts = rng.poisson(30, { lambda: 9000 });
  const [singles, doubles, rounded] = await Promise.all(
    [...exact, counts].map((array) => array.read()),
  );
  rng.setOrdering("default");
  const restarted = await rng.uniform(3).read();
  const sum = singles.reduce((total, value, n) => total + value * (n % 101), 0);
  return { exact: [sum, ...doubles, ...restarted], rounded: [...rounded] };
}

if (import.meta.main) {
  using gpu = await openGpu({ without: ["f64", "int64", "subgroups"] });
  const results = [];
  for (const saved of await new Response(Deno.stdin.readable).json()) {
    results.push(await continuation(restoreGenerator(gpu, saved)));
  }
  console.log(JSON.stringify(results));
}
