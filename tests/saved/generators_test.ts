import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { createGenerator, restoreGenerator } from "../../mod.ts";
import { ENGINES } from "../support/draws.ts";
import { testOnGpu } from "../support/gpus.ts";
import { continuation, SAVED_CASES, startedGenerator } from "../support/saved_scripts.ts";

function assertSameContinuation(actual, expected, name) {
  assert.deepEqual(actual.exact, expected.exact, name);
  expected.rounded.forEach((count, n) => assert.ok(Math.abs(actual.rounded[n] - count) <= 1, name));
}

testOnGpu("a state saved mid-stream goes on identically in another process", async (gpu) => {
  const generators = Object.keys(SAVED_CASES).map((name) => startedGenerator(gpu, name));
  // The draws that follow at once must not reach the saved states.
  const saves = Promise.all(generators.map((rng) => rng.save()));
  const expected = await Promise.all(generators.map(continuation));
  const script = fileURLToPath(new URL("../support/saved_scripts.ts", import.meta.url));
  const child = spawnSync(Deno.execPath(), ["run", script], {
    input: JSON.stringify(await saves),
    encoding: "utf8",
  });
  assert.equal(child.status, 0, child.stderr);
  assert.deepEqual(JSON.parse(child.stdout), expected);
});

testOnGpu("generators stored in format 1 still go on as they did", async (gpu) => {
  const file = Deno.readFileSync(
    new URL("../fixtures/generators_format_1.json.gz", import.meta.url),
  );
  const fixtures = JSON.parse(gunzipSync(file).toString());
  assert.deepEqual(fixtures.map(({ saved }) => saved.engine), ENGINES);
  for (const { saved, next } of fixtures) {
    using rng = restoreGenerator(gpu, saved);
    assertSameContinuation(await continuation(rng), next, saved.engine);
  }
});

testOnGpu("a generator saved before its first draw starts from its beginning", async (gpu) => {
  for (const [engine, options] of Object.values(SAVED_CASES)) {
    using rng = createGenerator(gpu, engine, options);
    using restored = restoreGenerator(gpu, JSON.parse(JSON.stringify(await rng.save())));
    assert.deepEqual(await restored.uniform(30).read(), await rng.uniform(30).read(), engine);
  }
});

testOnGpu("a damaged state or an unknown format is refused with the cause", async (gpu) => {
  const saved = await startedGenerator(gpu, "philox").save();
  const restore = (changes) => () => restoreGenerator(gpu, { ...saved, ...changes });
  assert.throws(restore({ format: 2 }), /format 2: this release reads format 1/);
  assert.throws(restore({ engine: "pcg" }), /damaged.*"pcg"/);
  assert.throws(restore({ cursor: "1" }), /damaged.*checksum/);
  assert.throws(restore({ words: saved.words.slice(8) }), /damaged.*checksum/);
  assert.throws(restore({ settings: { ...saved.settings, seed: "1" } }), /damaged.*checksum/);
  assert.throws(restore({ words: undefined }), /damaged.*words is undefined/);
  assert.throws(() => restoreGenerator(gpu, JSON.stringify(saved)), /JSON\.parse/);
  const reordered = Object.fromEntries(Object.entries(saved.settings).reverse());
  assert.equal(restore({ settings: reordered })().engine, "philox");
});
