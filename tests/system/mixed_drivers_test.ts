import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { mergeEstimates } from "../../mod.ts";
import { outputOf } from "../support/examples.ts";

const SHARD = fileURLToPath(new URL("shard.ts", import.meta.url));
const PATHS = 4096;

async function shard(firstPath, paths, driver) {
  const env = driver ? { VK_DRIVER_FILES: Deno.env.get(driver) } : {};
  const { code, text } = await outputOf(Deno.execPath(), ["run", SHARD, firstPath, paths], env);
  assert.equal(code, 0, text);
  return JSON.parse(text.split("\n")[0]);
}

Deno.test("shards from three drivers merge to the bits of one run", async () => {
  const drivers = ["SWIFTSHADER_ICD", undefined, "MESA_26_ICD"];
  const parts = await Promise.all(drivers.map((driver, k) => shard(k * PATHS, PATHS, driver)));
  assert.equal(new Set(parts.map(({ adapter }) => adapter)).size, 3);
  (await shard(0, 3 * PATHS)).estimates.forEach((whole, job) => {
    const merged = mergeEstimates(parts.map(({ estimates }) => estimates[job]).reverse());
    assert.deepEqual(JSON.parse(JSON.stringify(merged)), whole);
  });
});
