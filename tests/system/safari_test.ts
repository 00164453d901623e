// Safari's engine, JavaScriptCore, has no WebGPU on Linux. It can still read and load our code.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../support/chromium.ts";
import { outputOf, withFolder } from "../support/examples.ts";

const bundleOf = (path) => bundle(fileURLToPath(new URL(`../../${path}`, import.meta.url)));

const inJsc = (module, library = "") =>
  withFolder((folder) => {
    writeFileSync(join(folder, "main.js"), module);
    writeFileSync(join(folder, "library.js"), library);
    return outputOf("jsc", ["-m", join(folder, "main.js")]);
  });

const syntaxOf = (code) => inJsc(`checkModuleSyntax(${JSON.stringify(code)}); print("sound");`);

Deno.test("JavaScriptCore reads the pages, though it has no using", async () => {
  assert.match((await syntaxOf("{ using x = null; }")).text, /SyntaxError/);
  for (const page of ["page", "particles"]) {
    assert.equal(
      (await syntaxOf(await bundleOf(`examples/${page}/main.ts`))).text,
      "sound\n",
      page,
    );
  }
});

Deno.test("JavaScriptCore loads the library", async () => {
  const use = `import { struct } from "./library.js";
    print(Symbol.dispose, struct("Pair", { a: "f64", b: "u32" }).byteLength);`;
  assert.equal((await inJsc(use, await bundleOf("mod.ts"))).text, "undefined 16\n");
});
