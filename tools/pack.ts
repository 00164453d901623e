// Makes the npm tarball.
//
//   deno task pack [--output FILE]

// deno-lint-ignore no-import-prefix
import { create } from "npm:tar@8.2.0";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import manifest from "../package.json" with { type: "json" };
import "./build_dist.ts";

const { values: { output } } = parseArgs({
  options: {
    output: { type: "string", short: "o", default: `lanewise-lanewise-${manifest.version}.tgz` },
  },
});
const folder = mkdtempSync(join(tmpdir(), "lanewise-"));
const files = ["README.md", "LICENSE", ...manifest.files];
for (const name of files) cpSync(name, join(folder, name), { recursive: true });
// It is built already, so it needs no script.
writeFileSync(
  join(folder, "package.json"),
  JSON.stringify({ ...manifest, scripts: undefined }, null, 2),
);
await create({ file: output, cwd: folder, gzip: true, prefix: "package", portable: true }, [
  "package.json",
  ...files,
]);
rmSync(folder, { recursive: true });
console.log(output);
