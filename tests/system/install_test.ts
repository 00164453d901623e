// Each way to install the library runs the README's first example, outside the checkout.

import assert from "node:assert/strict";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { withPage } from "../support/chromium.ts";
import { examplesIn } from "../support/doc_examples.ts";
import { withFolder } from "../support/examples.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const NAME = "@lanewise/lanewise";
const DENO = Deno.execPath();
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const [{ code: EXAMPLE }] = examplesIn("README.md");

/** What a program printed, if it succeeded. */
async function run(cwd, [program, ...args], env = {}) {
  const options = { args, cwd, env: { NO_COLOR: "1", ...env } };
  const { success, stdout, stderr } = await new Deno.Command(program, options).output();
  const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, `${program} ${args.join(" ")} failed:\n${printed}${errors}`);
  return printed;
}

/** The example takes a million log-normals, whose mean and variance have closed forms. */
function assertAnswer(printed) {
  const value = (name) => Number(printed.match(`${name}"?: ?([\\d.]+)`)?.[1]);
  const mean = Math.exp(0.03 + 0.2 ** 2 / 2);
  assert.equal(value("count"), 1e6, printed);
  assert.ok(Math.abs(value("mean") - mean) < 1e-3, printed);
  assert.ok(Math.abs(value("variance") - mean ** 2 * Math.expm1(0.2 ** 2)) < 4e-4, printed);
}

async function runExample(project, specifier, flags = []) {
  writeFileSync(join(project, "main.ts"), EXAMPLE.replace(NAME, specifier));
  assertAnswer(await run(project, [DENO, "run", "--check", ...flags, "main.ts"]));
}

/** Runs `use(source, project)`, with a git repository of the working tree and an empty folder. */
function withCopy(use) {
  return withFolder(async (folder) => {
    const [source, project] = ["source", "project"].map((name) => join(folder, name));
    mkdirSync(project);
    const files = await run(ROOT, ["git", "ls-files", "-z", "-co", "--exclude-standard"]);
    for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
      cpSync(join(ROOT, file), join(source, file));
    }
    const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    for (const step of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]]) {
      await run(source, [...git, ...step]);
    }
    await use(source, project);
  });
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
  assert.deepEqual(Object.keys(dependencies).sort(), ["wesl", "wgsl-preprocessor"]);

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
    const wrappers = read("wgsl/template.ts") + read("src/lang/parse/wesl.ts");
    assert.ok(wrappers.includes(`"npm:${name}@${version}/`));
  }
});
