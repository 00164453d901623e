import assert from "node:assert/strict";
import { withModule } from "./chrome/page.ts";

Deno.test("the language means the same in Chromium", (t) =>
  withModule("language_runs.ts", async (call) => {
    for (const [features, pattern, least] of [[["subgroups"], "", 35], [[], "tile|barrier", 5]]) {
      await t.step(`with features [${features}]`, async () => {
        const { count, subgroups, failures } = await call("runTests", features, pattern);
        assert.deepEqual({ subgroups, failures }, { subgroups: features.length > 0, failures: [] });
        assert.ok(count >= least);
      });
    }
  }));
