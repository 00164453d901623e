import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import * as library from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";

const ROOT = new URL("../../", import.meta.url);
const PAGES = ["README.md", ...readdirSync(new URL("docs", ROOT)).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md")).map((name) => new URL(name, ROOT));

const read = (url) => readFileSync(url, "utf8");

const anchorsOf = (url) =>
  read(url).match(/(?<=^#+ ).*/gm).map((title) =>
    `#${title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")}`
  );

Deno.test("every link in the manual leads somewhere, and the README to every page", () => {
  const linksOf = (page) =>
    (read(page).replace(/```[^]*?```/g, "").match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).map((link) =>
      new URL(link, page)
    );
  for (const page of PAGES) {
    for (const link of linksOf(page)) {
      assert.ok(
        existsSync(link) && (!link.hash || anchorsOf(link).includes(link.hash)),
        `${page} has ${link}`,
      );
    }
  }
  const listed = linksOf(PAGES[0]).map(({ pathname }) => pathname);
  assert.deepEqual(PAGES.slice(1).filter(({ pathname }) => !listed.includes(pathname)), []);
});

testOnGpu("the table of NumPy's names has only calls that exist", (gpu) => {
  using rng = library.createPhilox(gpu);
  const owners = { ...library, gpu, rng };
  const calls = [
    ...read(new URL("docs/numpy.md", ROOT)).matchAll(/\b(gpu|rng|math|reduce|scan)\.(\w+)/g),
  ];
  assert.ok(calls.length > 90);
  for (const [call, owner, name] of calls) {
    assert.equal(typeof owners[owner][name], "function", call);
  }
});

testOnGpu("the playground's model in the manual estimates pi", async (gpu) => {
  const [, helpers] = /```wgsl\n([^]*?)```/.exec(read(new URL("docs/playground.md", ROOT)));
  const body = "pi = sample(&state);";
  using model = await library.monteCarlo(gpu, { outputs: { pi: "f32" }, helpers, body });
  const { mean, standardError } = (await model.run({}, { paths: 2 ** 16 })).outputs.pi;
  assert.ok(Math.abs(mean - Math.PI) < 4 * standardError, `got ${mean}`);
});
