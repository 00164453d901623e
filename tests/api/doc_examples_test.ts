// Every ```ts block of the README, the docs and the JSDoc type-checks, runs and prints what they say.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { examplesIn } from "../support/doc_examples.ts";
import { outputOf, withFolder } from "../support/examples.ts";

const ROOT = new URL("../../", import.meta.url);

function filesIn(folder, ending) {
  return readdirSync(new URL(folder, ROOT), { recursive: true })
    .filter((name) => name.endsWith(ending)).sort().map((name) => `${folder}/${name}`);
}

/** Runs a module. A failure that nothing awaits reaches `console.error`, so that fails it too. */
async function runQuietly(path, prints) {
  const { log, error } = console;
  const [lines, errors] = [[], []];
  Object.assign(console, {
    log: (...values) => lines.push(format(...values)),
    error: (...values) => errors.push(format(...values)),
  });
  try {
    await import(pathToFileURL(path));
  } finally {
    Object.assign(console, { log, error });
  }
  assert.deepEqual(errors, []);
  if (prints) assert.equal(lines.join("\n"), prints);
}

for (
  const [name, files] of Object.entries({
    "the README": ["README.md"],
    "the docs": filesIn("docs", ".md"),
    "the JSDoc": ["mod.ts", ...filesIn("src", ".ts"), ...filesIn("wgsl", ".ts")],
  })
) {
  Deno.test(`the examples in ${name} work`, (t) =>
    withFolder(async (folder) => {
      const examples = files.flatMap(examplesIn).map(({ where, code, prints }) => {
        const path = join(folder, `${where.replace(/\W/g, "_")}.ts`);
        writeFileSync(path, code.replaceAll('"@lanewise/lanewise"', `"${ROOT}mod.ts"`));
        return { where, path, prints };
      });
      assert.ok(examples.length > 0);
      await t.step("types", async () => {
        const paths = examples.map(({ path }) => path);
        const { code, text } = await outputOf(Deno.execPath(), ["check", "--quiet", ...paths]);
        assert.equal(code, 0, text);
      });
      for (const { where, path, prints } of examples) {
        await t.step(where, () => runQuietly(path, prints));
      }
    }));
}
