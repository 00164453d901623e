import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

const SOURCE = new URL("../../src/", import.meta.url);

/** Each folder may import from those before it. */
const LAYERS = [
  ...["core", "lang", "device", "run", "gpu", "elementwise", "tile", "parallel", "random"],
  ...["kernel", "monte_carlo", "self_test"],
];

const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"))
  .map((name) => {
    const url = new URL(name, SOURCE);
    return { name, url, code: readFileSync(url, "utf8").replace(/\/\*[^]*?\*\//g, "") };
  });

const layerOf = ({ href }) => LAYERS.indexOf(href.slice(SOURCE.href.length).split("/")[0]);

Deno.test("imports run one way", () => {
  for (const { name, url, code } of files) {
    assert.ok(layerOf(url) >= 0, `${name} is in no known folder`);
    for (const [, path] of code.matchAll(/from "(\.[^"]*)"/g)) {
      const imported = new URL(path, url);
      if (!imported.href.startsWith(SOURCE.href)) continue;
      assert.ok(layerOf(imported) <= layerOf(url), `${name} imports ${path}`);
    }
  }
});

Deno.test("only the recorder takes the device's queue", () => {
  const takers = files.filter(({ code }) => /\.queue\b/.test(code)).map(({ name }) => name);
  assert.deepEqual(takers, ["run/recorder.ts"]);
});
