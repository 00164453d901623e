// Bundles the page and serves it to this machine, or writes it as static files.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { licences } from "./licences.ts";
import { pageFiles, serveFiles } from "./site.ts";

const USAGE = "Usage: ./run page [--port 8000] [--build FOLDER]";

try {
  const { port, build, help } = parseArgs({
    args: Deno.args,
    options: {
      port: { type: "string", default: "8000" },
      build: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  }).values;
  if (help) {
    console.log(USAGE);
    Deno.exit(0);
  }
  if (!/^\d+$/.test(port.trim()) || Number(port) > 65535) {
    throw new RangeError(`--port must be a whole number from 0 to 65535; got "${port}"`);
  }
  if (build !== undefined) {
    await Deno.mkdir(build, { recursive: true });
    for (const [path, text] of await pageFiles()) {
      await Deno.writeTextFile(join(build, path === "/" ? "index.html" : path), text);
    }
    await Deno.writeTextFile(join(build, "licences.txt"), await licences());
    console.log(`Wrote the page to ${build}. Serve it from https or localhost.`);
    Deno.exit(0);
  }
  const { addr } = serveFiles(await pageFiles(), Number(port));
  console.log(
    `Open http://localhost:${addr.port}/ in a browser with WebGPU. Ctrl-C stops the server.`,
  );
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  Deno.exit(2);
}
