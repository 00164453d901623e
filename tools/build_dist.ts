// Makes dist/, the JavaScript and types that package.json exports. npm runs this when it installs
// from a git URL, so that route gets the same modules as the tarball of `deno task pack`.

// deno-lint-ignore no-import-prefix
import { extract } from "npm:tar@8.2.0";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** The types name these, whatever libraries the user's project has chosen. */
const LIBRARIES = `/// <reference lib="esnext.disposable" />
/// <reference lib="esnext.float16" />
`;

/** WebGPU's types are in TypeScript's own DOM library from version 6, and a second copy would clash. */
const FOR_TYPESCRIPT_5 = `/// <reference types="@webgpu/types" />
export * from "./mod.js";
`;

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const file = "dist/packed.tgz";
const args = ["pack", "--quiet", "--allow-dirty", "--no-source-maps", "--output", file];
const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
if (!success) throw new Error(`Cannot pack the library: ${new TextDecoder().decode(stderr)}`);
await extract({ file, cwd: "dist", strip: 1, filter: (path) => /\.(js|d\.ts)$/.test(path) });
rmSync(file);
// A minifier cannot see the comments in WGSL.
for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".wgsl.js")) continue;
  const code = readFileSync(`dist/${name}`, "utf8");
  writeFileSync(`dist/${name}`, code.replace(/^ *\/\/ [^`$\n]*\n/gm, ""));
}
writeFileSync("dist/mod.d.ts", LIBRARIES + readFileSync("dist/mod.d.ts", "utf8"));
writeFileSync("dist/typescript_5.d.ts", FOR_TYPESCRIPT_5);
