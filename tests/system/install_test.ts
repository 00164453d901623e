// Each way to install the library runs the README's first example, outside the checkout.

import assert from "node:assert/strict";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { withPage } from "../support/chromium.ts";
import { withFolder } from "../support/examples.ts";
import { assertAnswer, DENO, EXAMPLE, NAME, read, run, withCopy } from "./projects.ts";

async function runExample(project, specifier, flags = []) {
  writeFileSync(join(project, "main.ts"), EXAMPLE.replace(NAME, specifier));
  assertAnswer(await run(project, [DENO, "run", "--check", ...flags, "main.ts"]));
}

async function installWithNpm(project, specifier, env) {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await run(project, ["npm", "install", "--no-audit", "--no-fund", specifier], env);

  const installed = join(project, "node_modules", NAME);
  const files = readdirSync(installed, { recursive: true });
  assert.deepEqual(
    files.filter((file) => /^(dist\/)?(tests|bench|tools|examples)|vectors/.test(file)),
    [],
  );
  for (const file of ["LICENSE", "NOTICE", "README.md"]) assert.ok(files.includes(file), file);
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.deepEqual(Object.keys(dependencies).sort(), [
    "@webgpu/types",
    "wesl",
    "wgsl-preprocessor",
  ]);

  const script = `import { literal } from "${NAME}"; console.log(literal(7, "u32"));`;
  assert.match(await run(project, ["node", "--input-type=module", "--eval", script]), /7/);
}

/** PATH, with each folder that holds Deno replaced by one in `scratch` that holds all the rest. */
function pathWithoutDeno(scratch) {
  return Deno.env.get("PATH").split(":").map((folder, at) => {
    if (!existsSync(join(folder, "deno"))) return folder;
    const copy = join(scratch, `bin${at}`);
    mkdirSync(copy);
    for (const name of readdirSync(folder)) {
      if (name !== "deno") symlinkSync(join(folder, name), join(copy, name));
    }
    return copy;
  }).join(":");
}

/** A browser bundle of `code`, which imports the library from `specifier`. */
function bundleOf(project, code, specifier = NAME) {
  writeFileSync(join(project, "page.ts"), code.replace(NAME, specifier));
  return run(project, [DENO, "bundle", "--quiet", "--platform=browser", "page.ts"]);
}

async function assertPhiloxLeavesOutTables(project, specifier) {
  const tablesIn = async (names) => {
    const code = `import { ${names} } from "${NAME}"; console.log(${names});`;
    const script = await bundleOf(project, code, specifier);
    return ["sobol", "mt19937", "mtgp32"].filter((table) =>
      script.includes(read(`src/random/tables/${table}.ts`).match(/^([\w+/]{60})/m)[1])
    );
  };
  assert.deepEqual(await tablesIn("createPhilox, kernel, math, openGpu, reduce"), []);
  assert.deepEqual(await tablesIn("monteCarlo"), ["sobol"]);
  assert.deepEqual(await tablesIn("createGenerator"), ["sobol", "mt19937", "mtgp32"]);
}

Deno.test("the tarball installs with npm", (t) =>
  withCopy(async (source, project) => {
    const tarball = join(dirname(project), "lanewise.tgz");
    await run(source, [DENO, "task", "pack", "--output", tarball]);
    await installWithNpm(project, tarball);
    await t.step("Deno runs the example", () => runExample(project, NAME));
    await t.step("Chromium runs a bundle of the example", async () => {
      const files = new Map([["/", "<title>Test</title>"], [
        "/page.js",
        await bundleOf(project, EXAMPLE),
      ]]);
      const printed = await withPage(files, (page) =>
        page.evaluate(async (url) => {
          const lines = [];
          console.log = (...values) => lines.push(values);
          await import(url);
          return JSON.stringify(lines);
        }, "/page.js"));
      assertAnswer(printed);
    });
    await t.step("a bundle of Philox has no tables", () => assertPhiloxLeavesOutTables(project));
  }));

Deno.test("a git URL installs with npm, on a machine without Deno", () =>
  withCopy(async (source, project) => {
    const env = { PATH: pathWithoutDeno(dirname(project)) };
    await installWithNpm(project, `git+${pathToFileURL(source)}`, env);
    await runExample(project, NAME);
  }));

Deno.test("mod.ts imports from a clone", (t) =>
  withCopy(async (source, project) => {
    const module = pathToFileURL(join(source, "mod.ts")).href;
    await t.step("Deno runs the example", () => runExample(project, module));
    await t.step("a bundle of Philox has no tables", () =>
      assertPhiloxLeavesOutTables(project, module));
  }));

Deno.test("mod.ts imports from a URL", () =>
  withFolder(async (project) => {
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) => new Response(read(new URL(url).pathname)),
    );
    const host = `127.0.0.1:${server.addr.port}`;
    // An earlier run may have cached other text under the same port.
    const flags = [`--allow-import=${host}`, `--reload=http://${host}`];
    await runExample(project, `http://${host}/mod.ts`, flags);
  }));

Deno.test("package.json, deno.json and ./run agree", () => {
  const [npm, deno] = ["package.json", "deno.json"].map((file) => JSON.parse(read(file)));
  for (const field of ["name", "version", "license"]) assert.equal(npm[field], deno[field]);
  assert.ok(npm.scripts.prepare.includes(`deno@${read("run").match(/^DENO_VERSION=(.*)/m)[1]} `));
  for (const [name, version] of Object.entries(npm.dependencies)) {
    if (name.endsWith("/types")) continue;
    const wrappers = read("wgsl/template.ts") + read("src/lang/parse/wesl.ts");
    assert.ok(wrappers.includes(`"npm:${name}@${version}/`));
  }
});
