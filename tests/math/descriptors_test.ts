import assert from "node:assert/strict";
import { formatted } from "../../tools/formatted.ts";
import { arrayCalls, cudaList, docsTable, namesTable } from "../../tools/math/texts.ts";

const read = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
const unpadded = (text) => text.replace(/[ -]+/g, "");

Deno.test("the array calls, CUDA's list and the manual's table follow the descriptors", async () => {
  const remedy = "The descriptors changed: run ./run math";
  assert.equal(read("src/elementwise/functions.ts"), await formatted(arrayCalls()), remedy);
  assert.equal(read("bench/cuda/functions.inc"), cudaList(), remedy);
  assert.ok(unpadded(read("docs/math.md")).includes(unpadded(docsTable())), remedy);
  assert.ok(unpadded(read("docs/numpy.md")).includes(unpadded(namesTable())), remedy);
});
