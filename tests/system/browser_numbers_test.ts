import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { bundle, withPage } from "../support/chromium.ts";
import { results } from "./browser_numbers.ts";

Deno.test("doubles, conversions and f64 functions agree between Chromium and Deno", async () => {
  const script = await bundle(fileURLToPath(new URL("browser_numbers.ts", import.meta.url)));
  const expected = await results();
  const { exact, near } = await withPage(
    new Map([["/", "<title>Test</title>"], ["/numbers.js", script]]),
    (page) => page.evaluate(async (url) => (await import(url)).results(), "/numbers.js"),
  );
  assert.deepEqual(exact, expected.exact);
  expected.near.forEach((value, k) =>
    assert.ok(Math.abs(near[k] / value - 1) < 2 ** -50, `result ${k} is ${near[k]}, not ${value}`)
  );
});
