import { fileURLToPath } from "node:url";
import { FUNCTION_NAMES } from "../../tools/accuracy/functions.ts";
import { assertWithinBound, vectorsOf } from "../math/cases.ts";
import { bundle, withPage } from "../support/chromium.ts";

/** Runs in the page. */
async function apply({ name, type, inputs }) {
  const { math, openGpu } = await import(new URL("/lanewise.js", location.href).href);
  const gpu = await (globalThis.opened ??= openGpu());
  const Floats = type === "f32" ? Float32Array : Float64Array;
  return [...await math[name](...inputs.map((input) => gpu.upload(Floats.from(input)))).read()];
}

Deno.test("every math function meets its bound on the vectors in Chromium", async () => {
  const script = await bundle(fileURLToPath(new URL("../../mod.ts", import.meta.url)));
  const files = new Map([["/", "<title>Test</title>"], ["/lanewise.js", script]]);
  await withPage(files, async (page) => {
    for (const type of ["f32", "f64"]) {
      for (const name of FUNCTION_NAMES) {
        const vectors = vectorsOf(name, type);
        const inputs = vectors.inputs.map((input) => [...input]);
        assertWithinBound(name, type, await page.evaluate(apply, { name, type, inputs }), vectors);
      }
    }
  });
});
