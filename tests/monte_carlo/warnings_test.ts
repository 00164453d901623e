// What a run with questions warns of, and what it refuses.

import assert from "node:assert/strict";
import { mergeEstimates, monteCarlo } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";
import { throughJson } from "../support/statistics.ts";

testOnGpu("warnings name what cannot be trusted", async (gpu) => {
  using model = await monteCarlo(gpu, {
    params: { cut: "f32" },
    outputs: { u: "f32", twice: "f32", half: "f32", never: "f32", cells: ["f32", 3] },
    tallies: { bad: 2 },
    body:
      "u = curand_uniform(&state); twice = 2 * u; half = f32(u > cut); cells[0] = u; atomicAdd(&bad[1], 1e300);",
  });
  const estimate = await model.run({ cut: 0.5 }, {
    paths: 256,
    sampler: { sobol: { dimensions: 1, replicates: 8 } },
    controls: { u: 0.5, twice: 1 },
    bump: { cut: 1e-7 },
    quantiles: { u: [0.5, 0.999] },
  });
  const { warnings, tallies } = mergeEstimates([throughJson(estimate)]);
  assert.deepEqual(tallies.bad, [0, NaN]);
  for (
    const pattern of [
      /^never has not varied in 256 paths/,
      /^cells\[1\], like 1 more of its cells, has not varied/,
      /^half has the same mean in every replicate/,
      /^half changed on no path when cut was bumped/,
      /^twice is left out as a control/,
      /^u has under 10 paths beyond its quantile at 0.999/,
      /^bad\[1\] was given a weight/,
    ]
  ) assert.ok(warnings.some((text) => pattern.test(text)), `${pattern}\n${warnings.join("\n")}`);
});

testOnGpu("an output that is not finite is named with its path and bump", async (gpu) => {
  using model = await monteCarlo(gpu, {
    params: { edge: "f32" },
    outputs: { x: "f32", cells: ["f64", 4] },
    body: "x = 1.0; cells[2] = sqrt(double(edge) - double(path));",
  });
  await assert.rejects(
    model.run({ edge: 5000 }, { paths: 9000, firstPath: 4100 }),
    /cells\[2\] is not on path 5001\./,
  );
  await assert.rejects(
    model.run({ edge: 5000 }, { paths: 5000, bump: { edge: 10 } }),
    /cells\[2\] is not on path 4991, when edge is bumped/,
  );
});

testOnGpu("what cannot go together, or is past a limit, throws before any work", async (gpu) => {
  const make = (spec) => monteCarlo(gpu, { outputs: { x: "f32" }, body: "", ...spec });
  using model = await make({
    params: { a: "f32", n: "u32" },
    buffers: { runs: "atomic<u32>" },
    outputs: { x: "f32", y: "f32", cells: ["f32", 4000] },
    body: "atomicAdd(&runs[0], 1u);",
  });
  using runs = gpu.alloc("u32", 1);
  const sobol = (dimensions, replicates) => ({ sobol: { dimensions, replicates } });
  for (
    const [options, pattern] of [
      [{ sampler: "sobol" }, /sampler must be "antithetic" or/],
      [{ sampler: sobol(0) }, /dimensions must be an integer from 1 to 20000; got 0/],
      [{ sampler: sobol(1, 12) }, /replicates must be one of 2, 4, .* 256; got 12/],
      [
        { sampler: sobol(1), paths: 1000 },
        /16 replicates, paths must be a multiple of 16; got 1000/,
      ],
      [{ sampler: sobol(1, 2), paths: 2 ** 34 }, /2 x 2\^32 paths in all/],
      [{ sampler: "antithetic", firstPath: 1 }, /pairs, firstPath must be a multiple of 2; got 1/],
      [{ sampler: sobol(1, 2), controls: { x: 0 } }, /need at least 4; got 2/],
      [{ sampler: sobol(1, 64) }, /needs \d+ sums, and the limit is 131072/],
      [{ controls: { cells: 0 } }, /controls cannot have "cells"; the names are: x, y/],
      [{ controls: { x: NaN } }, /controls\.x must be finite/],
      [{ bump: { n: 1 } }, /bump cannot have "n"; the names are: a/],
      [{ bump: { a: -1 } }, /bump\.a must be above 0; got -1/],
      [{ bump: { a: 1e-9 } }, /bump\.a must move a, which is 1 as an f32/],
      [{ bump: { a: 1 } }, /cannot write runs/],
      [{ quantiles: { x: 0.5 } }, /must be an array of probabilities/],
      [{ quantiles: { x: [0.5, 99] } }, /quantiles\.x\[1\] must be from 0 to 1; got 99/],
      [{ minPaths: 5000 }, /minPaths must be an integer from 0 to 4096; got 5000/],
      [{ skip: {}, resume: {} }, /skip or resume, and not both/],
    ]
  ) assert.throws(() => model.run({ a: 1, n: 1, runs }, { paths: 4096, ...options }), pattern);
  assert.throws(() => model.sample({ a: 1, n: 1, runs }, { paths: 2 ** 40 }), /Cannot allocate/);
  assert.deepEqual([...await runs.read()], [0]);

  await assert.rejects(make({ outputs: { x: ["f64", 4001] } }), /8002 cells.*the limit is 8000/);
  await assert.rejects(make({ outputs: { x: ["u32", 2] } }), /outputs\.x.*got "u32"/);
  await assert.rejects(make({ tallies: { t: 0 } }), /tallies\.t.*from 1 to 1048576; got 0/);
  await assert.rejects(
    make({ outputs: { w: ["f32", 2] }, body: "var w: array<f32, 2>;" }),
    /w is an output/,
  );
});
