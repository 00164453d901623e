import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { outputOf } from "../support/examples.ts";

Deno.test("TypeScript takes released programs, and checks each name and type of a kernel", async () => {
  const file = fileURLToPath(new URL("../fixtures/typed_program.ts", import.meta.url));
  const { code, text } = await outputOf(Deno.execPath(), ["check", "--quiet", file]);
  assert.equal(code, 0, text);
});
