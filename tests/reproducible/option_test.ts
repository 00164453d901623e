import assert from "node:assert/strict";
import { kernel, link, mergeEstimates, monteCarlo, openGpu, selfTest } from "../../mod.ts";
import { digestChecks } from "../../src/self_test/digest_checks.ts";
import DIGESTS from "../fixtures/digests.json" with { type: "json" };
import { MODES, sharedGpu, testOnGpu } from "../support/gpus.ts";
import { mathCases } from "./cases/math.ts";
import { PROGRAM_CASES } from "./cases/programs.ts";
import { digestOfCase } from "./digests.ts";

const reproducibleGpu = () => sharedGpu(MODES.native, true);

testOnGpu("without the option, the digests do not hold", async (gpu) => {
  for (const name of ["a kicked rotor in f32", "f32 draws in a kernel"]) {
    assert.match(DIGESTS[name], /^\w{16}$/);
    assert.notEqual(await digestOfCase(gpu, PROGRAM_CASES[name]), DIGESTS[name], name);
  }
  await assert.rejects(mathCases("f32")["math.exp f32"](gpu), /exp\(.*, not /);
  const check = digestChecks()["reproducible digest of f32"];
  await assert.rejects(check(gpu, (thing) => thing), /The digest is \w{8}, expected/);
});

Deno.test("selfTest checks the digests of a reproducible Gpu", async () => {
  const { passed, parts, info, text } = await selfTest(await reproducibleGpu());
  assert.ok(passed && info.reproducible, text);
  assert.equal(parts.filter(({ name }) => name.includes("digest")).length, 3);
});

Deno.test("what differs between adapters is refused, with its place and a remedy", async () => {
  const gpu = await reproducibleGpu();
  const buffers = { out: "f32", sums: "atomic<f32>" };
  for (
    const [body, message] of [
      ["out[0] = subgroupAdd(1.0);", /column 10: subgroupAdd differs .* reduce_add/],
      ["atomicAdd(&sums[0], 1.0);", /column 1: the order of atomicAdd on f32 .* "tally"/],
      ["out[0] = f32(f64(out[1]) * 3.0lf);", /arithmetic on f64 .* use f32 or double/],
      ["out[0] = f32(u64(i));", /between f32 and i64 or u64 .* ulonglong/],
      ["const k = fma(0.1f, 0.2f, 0.3f);", /not known before the run on a reproducible Gpu/],
    ]
  ) {
    await assert.rejects(kernel(gpu, { buffers, body }), message);
  }
  const contract = /contract: true .* reproducible Gpu refuses/;
  await assert.rejects(kernel(gpu, { buffers, body: "", contract: true }), contract);
  await assert.rejects(
    monteCarlo(gpu, { outputs: { x: "f32" }, body: "", contract: true }),
    contract,
  );
  assert.throws(() => link("fn f() {}", gpu, { contract: true }), contract);
  await assert.rejects(openGpu({ reproducible: "yes" }), /reproducible must be .*"yes"/);
});

testOnGpu("a reproducible estimate does not merge with a plain one", async (gpu) => {
  const parts = [];
  for (const each of [gpu, await reproducibleGpu()]) {
    using model = await monteCarlo(each, { outputs: { x: "f32" }, body: "x = 1.0;" });
    parts.push(await model.run({}, { paths: 10, firstPath: 10 * parts.length }));
  }
  assert.deepEqual(parts.map(({ format }) => format), [1, 2]);
  assert.throws(() => mergeEstimates(parts), /another job/);
});
