import { formatted } from "../tools/formatted.ts";
import { peerVersions } from "./peers.ts";

const PAGE = new URL("../docs/benchmarks.md", import.meta.url);

const HEAD = `# Benchmarks

Written by \`./run bench\`, which times both sides of a table in one run. [Performance](performance.md)
gives the method, and says what bounds the rows that lose. A portable row runs in Deno, without f64
and int64.
`;

/** Puts `table` on the page of all rows, as the section of `area`. `areas` gives their order. */
export async function writeSection(
  areas: readonly string[],
  area: string,
  adapter: string,
  table: string,
): Promise<void> {
  const old = Deno.readTextFileSync(PAGE).split(/^(?=## )/m);
  const setting = `${adapter}, Deno ${Deno.version.deno}, ${await peerVersions()}.`;
  const sections = areas.map((name) =>
    name === area
      ? `## ${name}\n\n${setting}\n\n${table}\n`
      : old.find((section) => section.startsWith(`## ${name}\n`)) ?? ""
  );
  Deno.writeTextFileSync(PAGE, await formatted([HEAD, ...sections].join("\n"), "md"));
}
