import { formatPage } from "../tools/format_page.ts";
import { peerVersions } from "./peers.ts";

const PAGE = new URL("../docs/benchmarks.md", import.meta.url);

/** Writes the page of all rows. */
export async function writePage(adapter: string, tables: string): Promise<void> {
  const setting = `${adapter}, Deno ${Deno.version.deno}, ${await peerVersions()}`;
  await formatPage(
    PAGE,
    `# Benchmarks

Written by \`./run bench\` on one ${setting}. [Performance](performance.md) gives the method, and
says what bounds the rows that lose. A portable row runs without f64 and int64.
${tables}
`,
  );
}
