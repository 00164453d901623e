import assert from "node:assert/strict";
import { withModule } from "./chrome/page.ts";

Deno.test("grids, structs, small types, atomics and checks work in Chromium", () =>
  withModule("kernel_runs.ts", async (call) => {
    const { count, failures } = await call("runTests", ["subgroups"], "");
    assert.deepEqual(failures, []);
    assert.ok(count >= 25);
  }));
