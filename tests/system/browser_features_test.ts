import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { bundle, withPage } from "../support/chromium.ts";
import { results } from "./browser_features.ts";

Deno.test("tiles, reductions and estimates are the same bits in Chromium as in Deno", async () => {
  const script = await bundle(fileURLToPath(new URL("browser_features.ts", import.meta.url)));
  const expected = await results();
  await withPage(
    new Map([["/", "<title>Test</title>"], ["/features.js", script]]),
    async (page) => {
      const inPage = await page.evaluate(
        async (url) => (await import(url)).results(),
        "/features.js",
      );
      assert.deepEqual(inPage, expected);
    },
  );
});
