import { fileURLToPath } from "node:url";
import { routines } from "./routines.ts";

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The browser's JavaScript for a TypeScript module and all that it imports. */
export async function bundle(file: string, flags: readonly string[] = []): Promise<string> {
  const args = ["bundle", "--quiet", "--platform=browser", ...flags, file];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (!success) throw new Error(`Cannot bundle ${file}: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** Serves texts, by path, to this machine only. Port 0 takes any free one. */
export function serveFiles(
  files: ReadonlyMap<string, string>,
  port: number,
): Deno.HttpServer<Deno.NetAddr> {
  return Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, ({ url }) => {
    const { pathname } = new URL(url);
    if (!files.has(pathname)) return new Response("Not found", { status: 404 });
    const kind = pathname.endsWith(".js")
      ? "javascript"
      : pathname.endsWith(".css")
      ? "css"
      : "html";
    return new Response(files.get(pathname), {
      headers: { "content-type": `text/${kind}; charset=utf-8` },
    });
  });
}

export async function pageFiles(): Promise<Map<string, string>> {
  const list = JSON.stringify(routines()).replaceAll("<", "\\u003c");
  const page = await Deno.readTextFile(here("index.html"));
  return new Map([
    ["/", page.replace(/(?<=id="routines">)[^<]*/, () => list)],
    ["/style.css", await Deno.readTextFile(here("style.css"))],
    ["/main.js", await bundle(here("main.ts"), ["--minify"])],
  ]);
}
