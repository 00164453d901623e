import { createGenerator } from "../../../mod.ts";
import { ENGINES } from "../../support/draws.ts";
import { REAL_DRAWS, WHOLE_DRAWS } from "../../support/law_draws.ts";

const inBothWidths = (draws) =>
  ["f32", "f64"].flatMap((type) => draws.map(([call, options]) => [call, { ...options, type }]));

const NORMALS = inBothWidths([["normal", { mean: 0.1, stddev: 1.7 }]]);
const POISSONS = [0.3, 50, 3000, 9000].map((lambda) => ["poisson", { lambda }]);
const LOG_NORMALS = inBothWidths([["logNormal", { mean: -80, stddev: 9 }]]);

function caseOf(engine, [call, options]) {
  const name = `${engine} ${call} ${JSON.stringify(options ?? {}).replaceAll('"', "")}`;
  return [name, (gpu) => {
    using rng = createGenerator(
      gpu,
      engine,
      engine.startsWith("sobol") ? { dimensions: 2 } : { seed: 2026 },
    );
    return [rng[call](2048, options)];
  }];
}

/** An engine's own are its words and their way to a normal and a count; the laws are shared. */
export const RANDOM_CASES = Object.fromEntries([
  ...[...inBothWidths([["uniform"], ...REAL_DRAWS]), ...WHOLE_DRAWS, ...LOG_NORMALS, ...POISSONS]
    .map((draw) => caseOf("philox", draw)),
  ...ENGINES.flatMap((engine) =>
    (engine === "mt19937" ? [] : [...NORMALS, POISSONS[1], POISSONS[3]]).map((draw) =>
      caseOf(engine, draw)
    )
  ),
  ["mt19937 normals and counts", (gpu) => {
    using rng = createGenerator(gpu, "mt19937", { seed: 2026 });
    return [...NORMALS, POISSONS[3]].map(([call, options]) => rng[call](64, options));
  }],
]);
