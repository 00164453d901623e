import assert from "node:assert/strict";
import { monteCarlo } from "../../mod.ts";
import { Figures } from "../../src/monte_carlo/figures.ts";
import { plainJob } from "../../src/monte_carlo/job.ts";
import { pathsToNextLook } from "../../src/monte_carlo/stopping.ts";
import { emptyTotals } from "../../src/monte_carlo/totals.ts";
import { testOnGpu } from "../support/gpus.ts";
import { throughJson } from "../support/statistics.ts";

const NORMAL = {
  outputs: { z: "f32", bent: "f32" },
  body: "z = curand_normal(&state); bent = z + 0.1 * z * z;",
};

testOnGpu("a rare event is waited for, whatever its unit", async (gpu) => {
  using model = await monteCarlo(gpu, {
    outputs: { loss: "f32" },
    body: "loss = 1e8 * f32(curand_normal(&state) > 4.0);",
  });
  const runs = Array.from(
    { length: 20 },
    (_, seed) => model.run({}, { paths: 1e9, seed, targetError: { loss: 500 } }),
  );
  for (const { outputs: { loss }, converged } of await Promise.all(runs)) {
    assert.ok(
      converged && loss.standardError > 0 && loss.standardError <= 500 &&
        Math.abs(loss.mean - 3167) < 2000,
      JSON.stringify(loss),
    );
  }
  const early = await model.run({}, { paths: 100, targetError: { loss: 500 } });
  assert.deepEqual([early.converged, throughJson(early).converged], [false, false]);
  assert.match(early.warnings[0], /^loss has not varied/);
  assert.match(
    (await model.run({}, { paths: 150000 })).warnings[0],
    /^loss rests on under 10 events/,
  );
});

Deno.test("a run gives up at 2^28 paths on an output that has not varied", () => {
  for (const error of [1e-30, 1e-6, 500]) {
    let paths = 0;
    const more = () =>
      pathsToNextLook(
        { errors: [["x", error]], minPaths: 0 },
        new Figures({ ...emptyTotals("", plainJob(["x"])), ranges: [[0, paths]] }),
      );
    while (more() > 0) paths += more();
    assert.equal(paths, 2 ** 28);
  }
});

testOnGpu("minPaths, controls and Sobol points each decide where a run stops", async (gpu) => {
  using model = await monteCarlo(gpu, NORMAL);
  const run = (options) =>
    model.run({}, { paths: 2 ** 30, targetError: { bent: 2e-3 }, ...options });
  assert.equal((await run({ targetError: { bent: 1 }, minPaths: 40960 })).paths, 40960);
  const controlled = await run({ controls: { z: 0 } });
  assert.ok(
    controlled.converged && controlled.paths === 2 ** 14 &&
      controlled.outputs.bent.standardError > 2e-3,
  );
  const sobol = await run({ targetError: { bent: 1e-5 }, sampler: { sobol: { dimensions: 1 } } });
  assert.ok(
    sobol.converged && sobol.paths > 2 ** 14 && Number.isInteger(Math.log2(sobol.paths)),
    `${sobol.paths}`,
  );
});

testOnGpu(
  "a run with a target that is resumed from any of its reports ends as it would have",
  async (gpu) => {
    const options = { paths: 2 ** 30, seed: 4, targetError: { z: 1.5e-3 } };
    const reports = [];
    using model = await monteCarlo(gpu, NORMAL);
    const whole = await model.run({}, {
      ...options,
      onProgress: (report) => reports.push(JSON.stringify(report)),
    });
    assert.ok(reports.some((report) => report.includes("nextLook")));
    for (const report of reports) {
      assert.deepEqual(
        await model.run({}, { ...options, resume: JSON.parse(report) }),
        whole,
      );
    }
  },
);
