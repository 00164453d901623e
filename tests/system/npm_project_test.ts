// The tarball in the tools of JavaScript users: TypeScript, Vite, and Node with Dawn.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { withPage } from "../support/chromium.ts";
import { assertAnswer, DENO, EXAMPLE, NAME, read, run, withCopy } from "./projects.ts";

const TOOLS = [
  "vite@8.4.6",
  "webgpu@0.6.2",
  "typescript@5.9.3",
  "typescript6@npm:typescript@6.0.3",
];
const MOST_GZIPPED_BYTES = 150_000;

const PLAIN_TYPES = `
import { math, openGpu } from "${NAME}";
const gpu = await openGpu();
const y: Float32Array = await math.exp(gpu.upload(Float32Array.of(1))).read();
export const size: number = y.length + gpu.device.limits.maxBufferSize;
// @ts-expect-error: not an array
gpu.upload("hello");
// @ts-expect-error: not a buffer
gpu.wrap(y, "f32");`;

async function assertTypesCheck(project) {
  writeFileSync(join(project, "plain.ts"), PLAIN_TYPES);
  const typed = read("tests/fixtures/typed_program.ts").replace("../../mod.ts", NAME);
  writeFileSync(join(project, "typed.ts"), typed);
  const options = "--noEmit --strict --target es2022 --module esnext --moduleResolution bundler " +
    "--lib es2022,dom --types vite/client main.ts plain.ts typed.ts";
  for (const compiler of ["typescript", "typescript6"]) {
    for (const skips of ["true", "false"]) {
      const tsc = ["node", `node_modules/${compiler}/bin/tsc`, "--skipLibCheck", skips];
      await run(project, [...tsc, ...options.split(" ")]);
    }
  }
}

/** Leaves a page as bare as Safari 26's, and keeps what it prints and whether it frees its device. */
function asInSafari() {
  const own = Symbol;
  globalThis.Symbol = (name) => own(name);
  for (
    const key of Object.getOwnPropertyNames(own).filter((key) =>
      !/dispose|^(name|length)$/i.test(key)
    )
  ) {
    Symbol[key] = own[key];
  }
  console.log = (...values) => globalThis.printed = JSON.stringify(values);
  GPUDevice.prototype.destroy = () => globalThis.isFreed = true;
}

async function assertSmallPage(project) {
  writeFileSync(join(project, "index.html"), '<script type="module" src="main.ts"></script>');
  await run(project, ["node", "node_modules/vite/bin/vite.js", "build"]);
  const built = (path) => readFileSync(join(project, "dist", path), "utf8");
  const scripts = readdirSync(join(project, "dist/assets")).map((name) => `/assets/${name}`);
  const files = new Map(["/index.html", ...scripts].map((path) => [path, built(path)]));
  const fetched = new Set();
  await withPage(new Map([["/", ""], ...files]), async (page) => {
    page.on("request", (request) => fetched.add(new URL(request.url()).pathname));
    await page.addInitScript(asInSafari);
    await page.goto(`${page.url()}index.html`);
    await page.waitForFunction("globalThis.isFreed && !Symbol.dispose");
    assertAnswer(await page.evaluate("printed"));
  });
  const bytes = [...fetched].reduce((sum, path) => sum + gzipSync(files.get(path) ?? "").length, 0);
  assert.ok(fetched.size > 1 && bytes < MOST_GZIPPED_BYTES, `${bytes} bytes`);
}

const IN_NODE = `
import assert from "node:assert/strict";
import { create } from "webgpu";
import { openGpu, selfTest } from "${NAME}";

await assert.rejects(openGpu(), { kind: "adapter", message: /npm install webgpu.*create\\(\\[\\]\\)/ });
for (const reproducible of [false, true]) {
  const gpu = await openGpu({ gpu: create([]), reproducible });
  gc();
  const { passed, text } = await selfTest(gpu);
  assert.ok(passed, text);
  const own = gpu.device.createBuffer({ size: 8, usage: gpu.alloc("u32", 1).buffer.usage });
  assert.deepEqual(await gpu.wrap(own, "i32").fill(-3).read(), Int32Array.of(-3, -3));
  gpu.dispose();
}
assert.equal(globalThis.GPUBufferUsage, undefined);

const provider = create([]);
const adapter = await provider.requestAdapter({ featureLevel: "compatibility" });
const device = await adapter.requestDevice();
await assert.rejects(openGpu({ device }), { kind: "adapter", message: /128 threads.*compatibility mode/ });
device.destroy();
console.log("done", typeof provider);`;

Deno.test("a project installs the tarball beside its own tools", (t) =>
  withCopy(async (source, project) => {
    const tarball = join(dirname(project), "lanewise.tgz");
    await run(source, [DENO, "task", "pack", "--output", tarball]);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    await run(project, ["npm", "install", "--no-audit", "--no-fund", tarball, ...TOOLS]);
    // These two methods come from a module that a bundler might take for unused.
    writeFileSync(join(project, "main.ts"), `${EXAMPLE}await z.astype("f64").fill(1).read();`);
    await t.step(
      "TypeScript takes right calls and refuses wrong ones",
      () => assertTypesCheck(project),
    );
    await t.step(
      "Vite makes a small page, which needs no Symbol.dispose",
      () => assertSmallPage(project),
    );
    await t.step("Node passes selfTest on Dawn, with no globals", async () => {
      writeFileSync(join(project, "node.js"), IN_NODE);
      // Dawn refuses Mesa 22.3.
      const env = { VK_DRIVER_FILES: Deno.env.get("SWIFTSHADER_ICD") };
      assert.match(await run(project, ["node", "--expose-gc", "node.js"], env), /^done/);
    });
  }));
