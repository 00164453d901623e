import assert from "node:assert/strict";
import { mergeEstimates, monteCarlo } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";
import { throughJson } from "../support/statistics.ts";

const fixtureOf = (format) =>
  JSON.parse(
    Deno.readTextFileSync(new URL(`../fixtures/estimate_format_${format}.json`, import.meta.url)),
  );

testOnGpu("an estimate saved in format 2 opens whole, and resumes", async (gpu) => {
  const { model: spec, values, options, estimate } = fixtureOf(2);
  assert.deepEqual(throughJson(mergeEstimates([estimate])), estimate);
  using model = await monteCarlo(gpu, spec);
  using steps = gpu.upload(Uint8Array.from(values.steps));
  const all = await model.run({ ...values, steps }, { ...options, paths: 12, resume: estimate });
  // Each output follows from the path's number, 0 to 11.
  assert.deepEqual(
    [
      all.format,
      all.outputs.x.mean,
      all.outputs.cells.mean,
      all.tallies.parity,
      all.sensitivities.x.scale.first.mean,
    ],
    [2, 2.75, [0, 3], [2.5, 3], 5.5],
  );
  assert.equal(all.quantiles.square[0].value, 25 + 1 / 64);
});

testOnGpu("an estimate saved in format 1 resumes, and stays in it", async (gpu) => {
  const { model: spec, values, estimate } = fixtureOf(1);
  using model = await monteCarlo(gpu, spec);
  using table = gpu.upload(Float32Array.from(values.table));
  const all = await model.run({ ...values, table }, { paths: 10, seed: 7, resume: estimate });
  assert.deepEqual([all.format, all.fingerprint, all.outputs.x.mean], [
    1,
    estimate.fingerprint,
    2.25,
  ]);
});

Deno.test("damage to any saved part of format 2 is found, and the order of its keys is none", () => {
  const { estimate, estimate: { exact } } = fixtureOf(2);
  for (const field of Object.keys(exact)) {
    const { [field]: _, ...lacking } = exact;
    for (const damaged of [lacking, { ...exact, [field]: [[1]] }]) {
      assert.throws(() => mergeEstimates([{ ...estimate, exact: damaged }]), /is damaged/, field);
    }
  }
  const reordered = Object.fromEntries(Object.entries(exact).reverse());
  assert.deepEqual(mergeEstimates([{ ...estimate, exact: reordered }]), mergeEstimates([estimate]));
});
