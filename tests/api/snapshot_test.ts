import assert from "node:assert/strict";
import { compareApi, RECORD, wgslApi } from "../../tools/public_api.ts";

const { added, gone } = await compareApi();

Deno.test("nothing public was removed or changed", () => {
  assert.ok(
    gone.length === 0,
    `Users rely on these, so put them back:\n${gone.join("\n")}\nIf a line only grew in a way ` +
      `that breaks no caller, such as a new optional parameter, delete it from ${RECORD}. ` +
      "Then record additions with ./run api.",
  );
});

Deno.test("everything public is recorded", () => {
  assert.ok(
    added.length === 0,
    `These are new:\n${added.join("\n")}\nIf they are meant to be public for good, record them ` +
      `with ./run api and commit ${RECORD}. An internal WGSL name starts with lw_.`,
  );
});

Deno.test("the public WGSL is the same with every feature and with none", () => {
  assert.deepEqual(wgslApi(false), wgslApi(true));
});
