import assert from "node:assert/strict";
import { createPhilox } from "../../mod.ts";
import { distributionTables } from "../../tools/tables/distributions.ts";
import { testOnGpu } from "../support/gpus.ts";

const read = (name) => Deno.readTextFileSync(new URL(`../../docs/${name}`, import.meta.url));

/** Without the padding of cells and rules. A number keeps its sign. */
const unpadded = (text) => text.replace(/-+(?= \|)|\s+/g, "");

Deno.test("the manual's tables of distributions follow the table of laws", () => {
  const page = read("distributions.md");
  for (const [name, table] of Object.entries(distributionTables())) {
    const [, written] = new RegExp(`<!-- ${name} -->([^]*)<!-- end of ${name} -->`).exec(page);
    assert.equal(unpadded(written), unpadded(table), "run ./run tables distributions");
  }
});

testOnGpu("the manual names every call of a generator", (gpu) => {
  using rng = createPhilox(gpu);
  const pages = read("random.md") + read("distributions.md");
  const calls = Object.keys(rng).filter((name) =>
    typeof rng[name] === "function" && name !== "dispose"
  );
  assert.ok(calls.length > 25);
  assert.deepEqual(calls.filter((name) => !new RegExp(`[\`.]${name}[\`(]`).test(pages)), []);
});
