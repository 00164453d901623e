// Bundles the particles' page and serves it to this machine, on any free port.

import { fileURLToPath } from "node:url";
import { bundle, serveFiles } from "../page/site.ts";

export async function particleFiles(): Promise<Map<string, string>> {
  return new Map([
    ["/", await Deno.readTextFile(new URL("index.html", import.meta.url))],
    ["/main.js", await bundle(fileURLToPath(new URL("main.ts", import.meta.url)))],
  ]);
}

if (import.meta.main) {
  const { addr } = serveFiles(await particleFiles(), 0);
  console.log(`The particles are at http://localhost:${addr.port}/ until Ctrl-C.`);
}
