import assert from "node:assert/strict";
import { withModule } from "./chrome/page.ts";

/** How many shaders each kind makes at least. */
const LEAST = {
  routines: 3,
  elementwise: 150,
  tiles: 120,
  reductions: 24,
  arrays: 200,
  generators: 100,
  distributions: 45,
  usersCode: 6,
};

Deno.test("Chromium compiles all of the library's WGSL", (t) =>
  withModule("compiles.ts", async (call) => {
    await t.step("it refuses what only Deno takes", async () => {
      const { errors } = (await call("compile", "mixedOperators"))["this adapter"];
      assert.match(errors[0], /parenthes/);
    });
    for (const [kind, least] of Object.entries(LEAST)) {
      await t.step(kind, async () => {
        for (const [adapter, { count, errors }] of Object.entries(await call("compile", kind))) {
          assert.deepEqual(
            errors.slice(0, 5),
            [],
            `On ${adapter}:\n${errors.slice(0, 5).join("\n")}`,
          );
          assert.ok(count >= least, `only ${count} shaders were made on ${adapter}`);
        }
      });
    }
  }));
