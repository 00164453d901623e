import assert from "node:assert/strict";
import { mergeEstimates, monteCarlo } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { throughJson } from "../support/statistics.ts";

const SHORT = {
  params: { scale: "f32" },
  outputs: { z: "f32", tail: "f64" },
  body: "z = curand_normal(&state); tail = float2double(expf(scale * z));",
};
const LOOPING = { ...SHORT, body: `for (var k = 0; k < 3; k++) { ${SHORT.body} }` };
const VALUES = { scale: 9 };

for (const [kind, spec] of Object.entries({ short: SHORT, looping: LOOPING })) {
  testInBothModes(
    `1, 3 and 7 shards of a ${kind} model, in any order, equal one run`,
    async (gpu) => {
      using model = await monteCarlo(gpu, spec);
      const random = seeded(2);
      for (const options of [{ paths: 100003, firstPath: 77, seed: 3 }, { paths: 5000 }]) {
        const whole = await model.run(VALUES, options);
        assert.deepEqual(throughJson(whole), whole);
        for (const count of [1, 3, 7]) {
          const shard = (_, index) => model.run(VALUES, { ...options, shard: { index, count } });
          const parts = (await Promise.all(Array.from({ length: count }, shard))).map(throughJson);
          assert.deepEqual(mergeEstimates(parts), whole);
          const shuffled = parts.map((part) => [random.unit(), part]).sort(([a], [b]) => a - b);
          assert.deepEqual(
            shuffled.map(([, part]) => part).reduce((a, b) => mergeEstimates([b, a])),
            whole,
          );
        }
      }
    },
  );
}

testOnGpu("gaps merge, and skip runs just what is missing", async (gpu) => {
  using model = await monteCarlo(gpu, SHORT);
  const options = { paths: 5 * 8192 };
  const part = (index) => model.run(VALUES, { ...options, shard: { index, count: 5 } });
  const done = mergeEstimates([await part(3), await part(1)]);
  assert.deepEqual([done.paths, done.ranges], [16384, [[8192, 16384], [24576, 32768]]]);
  const rest = await model.run(VALUES, { ...options, skip: done });
  assert.deepEqual(rest.ranges, [[0, 8192], [16384, 24576], [32768, 40960]]);
  const whole = await model.run(VALUES, options);
  assert.deepEqual(mergeEstimates([done, rest]), whole);
  assert.equal((await model.run(VALUES, { ...options, skip: whole })).paths, 0);
  await assert.rejects(model.run(VALUES, { ...options, seed: 1, skip: done }), /another job/);
});

testOnGpu("overlapping and foreign parts are refused", async (gpu) => {
  const spec = {
    params: { a: "f32" },
    buffers: { table: "f32", hits: "atomic<u32>" },
    outputs: { x: "f32" },
    body: "x = a * table[path.lo % arrayLength(&table)]; atomicAdd(&hits[0], 1u);",
  };
  using hits = gpu.alloc("u32", 1);
  const run = async ({ a = 1, table = [1, 2], body = spec.body, ...options }) => {
    using model = await monteCarlo(gpu, { ...spec, body });
    const values = { a, hits, table: gpu.upload(Float32Array.from(table)) };
    return await model.run(values, { paths: 10, firstPath: 10, ...options });
  };
  const first = await run({ firstPath: 0 });
  const reworded = await run({ body: `// The same.\r\n${spec.body.replace(" * ", "*")}` });
  assert.equal(mergeEstimates([first, reworded]).outputs.x.mean, 1.5);
  assert.deepEqual([...await hits.read()], [20]);

  const refuses = (part, message) =>
    assert.throws(() => mergeEstimates([first, part]), { name: "RangeError", message });
  refuses(first, /paths 0 to 9 would count twice/);
  refuses(await run({ firstPath: 9 }), /paths 9 to 9/);
  for (
    const change of [{ seed: 1 }, { a: 2 }, { table: [1, 3] }, { body: `${spec.body} x += 0.0;` }]
  ) {
    refuses(await run(change), /index 1 belongs to another job/);
  }
});

const FIXTURE = JSON.parse(
  Deno.readTextFileSync(new URL("../fixtures/estimate_format_1.json", import.meta.url)),
);

testOnGpu("an estimate saved in format 1 still merges with a new run", async (gpu) => {
  using model = await monteCarlo(gpu, FIXTURE.model);
  const options = { paths: 10, seed: 7 };
  const values = { ...FIXTURE.values, table: gpu.upload(Float32Array.from(FIXTURE.values.table)) };
  assert.deepEqual(await model.run(values, { ...options, paths: 4 }), FIXTURE.estimate);
  const rest = await model.run(values, { ...options, skip: FIXTURE.estimate });
  // x is half the path's number.
  const { mean, variance } = mergeEstimates([FIXTURE.estimate, rest]).outputs.x;
  assert.deepEqual([mean, variance], [2.25, 55 / 24]);
});

Deno.test("what is not a sound estimate is refused with the cause", () => {
  const { estimate } = FIXTURE;
  const merging = (changes) => () => mergeEstimates([{ ...estimate, ...changes }]);
  assert.deepEqual(merging({})(), estimate);
  assert.throws(() => mergeEstimates([]), /at least one/);
  assert.throws(() => mergeEstimates(estimate), /needs an array/);
  assert.throws(() => mergeEstimates([JSON.stringify(estimate)]), /JSON.parse/);
  assert.throws(() => mergeEstimates([estimate, null]), /index 1 must be an estimate; got null/);
  assert.throws(merging({ format: 3 }), /format 3, and this version reads 1 and 2/);
  assert.throws(merging({ paths: 5 }), /"paths"/);
  assert.throws(merging({ ranges: [[4, 0]] }), /"ranges"/);
  assert.throws(merging({ exact: undefined }), /"exact"/);
  const totals = estimate.exact.totals.with(0, "0x1p999999999");
  assert.throws(merging({ exact: { ...estimate.exact, totals } }), /"exact"/);
});
