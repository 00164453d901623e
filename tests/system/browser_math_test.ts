import { fileURLToPath } from "node:url";
import { FUNCTION_NAMES, typesOf } from "../../tools/math/mod.ts";
import { assertWithinBound, vectorsOf } from "../math/cases.ts";
import { bundle, withPage } from "../support/chromium.ts";

/** Runs in the page. */
async function apply({ name, types, inputs }) {
  const { math, openGpu } = await import(new URL("/lanewise.js", location.href).href);
  const gpu = await (globalThis.opened ??= openGpu());
  const arrays = { f32: Float32Array, f64: Float64Array, i32: Int32Array };
  const results = math[name](...inputs.map((input, k) => gpu.upload(arrays[types[k]].from(input))));
  return await Promise.all([results].flat().map(async (result) => [...await result.read()]));
}

Deno.test("every math function meets its bound on the vectors in Chromium", async () => {
  const script = await bundle(fileURLToPath(new URL("../../mod.ts", import.meta.url)));
  const files = new Map([["/", "<title>Test</title>"], ["/lanewise.js", script]]);
  await withPage(files, async (page) => {
    for (const type of ["f32", "f64"]) {
      for (const name of FUNCTION_NAMES) {
        const vectors = vectorsOf(name, type);
        const inputs = vectors.inputs.map((input) => [...input]);
        const types = typesOf(name, type).inputs;
        assertWithinBound(name, type, await page.evaluate(apply, { name, types, inputs }), vectors);
      }
    }
  });
});
