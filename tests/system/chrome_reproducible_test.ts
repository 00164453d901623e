import assert from "node:assert/strict";
import DIGESTS from "../fixtures/digests.json" with { type: "json" };
import { withModule } from "./chrome/page.ts";

Deno.test("every digest holds in Chromium, and f32 formulas are JavaScript's", () =>
  withModule("reproducible_runs.ts", async (call) => {
    const all = await call("runTests", ["subgroups"], "", { reproducible: true });
    assert.deepEqual(all.failures, []);
    assert.ok(all.count > Object.keys(DIGESTS).length);
    const bare = await call("runTests", [], "^(tiles|sums|scans|an Asian)", { reproducible: true });
    assert.deepEqual([bare.subgroups, bare.failures], [false, []]);
    assert.ok(bare.count >= 9);
  }));
