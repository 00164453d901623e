// Makes dist/, the JavaScript and types that package.json exports. npm runs this when it installs
// from a git URL, so that route gets the same modules as the tarball of `deno task pack`.

// deno-lint-ignore no-import-prefix
import { extract } from "npm:tar@8.2.0";
import { mkdirSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const file = "dist/packed.tgz";
const args = ["task", "--quiet", "pack", "--output", file];
const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
if (!success) throw new Error(`Cannot pack the library: ${new TextDecoder().decode(stderr)}`);
await extract({ file, cwd: "dist", strip: 1, filter: (path) => /\.(js|d\.ts)$/.test(path) });
rmSync(file);
