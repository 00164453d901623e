import assert from "node:assert/strict";
import { withModule } from "./chrome/page.ts";

Deno.test("every vector file holds in Chromium, on a device that the page made", (t) =>
  withModule("vector_runs.ts", async (call) => {
    await t.step("all of them, with subgroups", async () => {
      const { count, ...found } = await call("runTests", ["subgroups"], "");
      assert.deepEqual(found, { subgroups: true, failures: [], unread: [] });
      assert.ok(count > 120);
    });
    await t.step("tiles, without subgroups", async () => {
      const { count, subgroups, failures } = await call("runTests", [], "^tiles of");
      assert.deepEqual({ subgroups, failures }, { subgroups: false, failures: [] });
      assert.ok(count >= 5);
    });
  }));
