// Prints our rates beside CUDA's and cuRAND's, measured in the same run, as Markdown tables. An area
// whose rows all ran, beside their peers, also replaces its section of docs/benchmarks.md.
//
//   deno task bench [--rows PATTERN] [area ...]

import { parseArgs } from "node:util";
import { writeSection } from "./page.ts";
import { benchBytes, gpuFor, rateOf } from "./measure.ts";
import { measurePeers } from "./peers.ts";
import { isComplete } from "./row.ts";
import { areas } from "./rows/mod.ts";

const { values: options, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { rows: { type: "string", default: "" } },
});
const names = areas.map(({ name }) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) throw new Error(`Unknown area "${unknown}": the areas are ${names.join(", ")}`);
const chosen = areas.filter(({ name }) => positionals.length === 0 || positionals.includes(name));

const figure = (rate?: number): string => rate?.toPrecision(rate < 1000 ? 3 : 4) ?? "";

const ratioOf = (ratio: number): string => ratio.toFixed(ratio < 0.2 ? 3 : 2);

let lines: string[] = [];
function print(line: string): void {
  console.log(line);
  lines.push(line);
}

const first = await gpuFor();
console.log(`${first.info.adapter}, ${benchBytes(first) / 2 ** 20} MiB of output a call`);
const peers = await measurePeers([...new Set(chosen.flatMap((area) => area.peers))]);

for (const area of chosen) {
  const rows = area.rows.filter(({ name }) => new RegExp(options.rows).test(name));
  if (rows.length === 0) continue;
  const also = (cell?: string) => area.alsoBeside ? ` ${cell} |` : "";
  console.log(`\n## ${area.name}\n`);
  lines = [];
  print(`| ${area.unit} | Lanewise | CUDA | ratio | target |${also(area.alsoBeside)}`);
  print(`|---|--:|--:|--:|--:|${also("--:")}`);
  const ours = new Map<string, number>();
  for (const row of rows) {
    const gpu = await gpuFor(row);
    using cleanup = new DisposableStack();
    try {
      const rate = await rateOf(gpu, await row.prepare(gpu, benchBytes(gpu), cleanup));
      ours.set(row.name, rate);
      const peer = peers.get(row.peer ?? "");
      const ratio = peer ? ratioOf(rate / peer) : "";
      const target = `${row.target ?? ""}${
        peer && rate / peer < (row.target ?? 0) ? " (missed)" : ""
      }`;
      const cells = [row.name, figure(rate), figure(peer), ratio, target].join(" | ");
      print(`| ${cells} |${also(figure(peers.get(`${row.peer} ${area.alsoBeside}`)))}`);
    } catch (error) {
      print(`| ${row.name} | failed: ${(error as Error).message} | | | |`);
      Deno.exitCode = 1;
    }
  }
  if (peers.size > 0 || area.peers.length === 0) area.summary?.(ours, peers).forEach(print);
  if (!first.info.software && isComplete(area.rows, ours, peers)) {
    await writeSection(names, area.name, first.info.adapter, lines.join("\n"));
  }
}
