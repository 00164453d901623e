// Prints our rates beside CUDA's and cuRAND's, measured in the same run, as Markdown tables.
//
//   deno task bench [--rows PATTERN] [area ...]

import { parseArgs } from "node:util";
import { benchBytes, gpuWithout, rateOf } from "./measure.ts";
import { measurePeers } from "./peers.ts";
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

const first = await gpuWithout();
console.log(`${first.info.adapter}, ${benchBytes(first) / 2 ** 20} MiB of output a call`);
const peers = await measurePeers([...new Set(chosen.flatMap((area) => area.peers))]);

for (const area of chosen) {
  const also = (cell?: string) => area.alsoBeside ? ` ${cell} |` : "";
  console.log(
    `\n| ${area.name} (${area.unit}) | Lanewise | CUDA | ratio | target |${also(area.alsoBeside)}`,
  );
  console.log(`|---|--:|--:|--:|--:|${also("--:")}`);
  const ours = new Map<string, number>();
  for (const row of area.rows.filter(({ name }) => new RegExp(options.rows).test(name))) {
    const gpu = await gpuWithout(row.without);
    using cleanup = new DisposableStack();
    try {
      const rate = await rateOf(gpu, await row.prepare(gpu, benchBytes(gpu), cleanup));
      ours.set(row.name, rate);
      const peer = peers.get(row.peer ?? "");
      const ratio = peer ? (rate / peer).toFixed(2) : "";
      const target = `${row.target ?? ""}${
        peer && rate / peer < (row.target ?? 0) ? " (missed)" : ""
      }`;
      const cells = [row.name, figure(rate), figure(peer), ratio, target].join(" | ");
      console.log(`| ${cells} |${also(figure(peers.get(`${row.peer} ${area.alsoBeside}`)))}`);
    } catch (error) {
      console.log(`| ${row.name} | failed: ${(error as Error).message} | | | |`);
      Deno.exitCode = 1;
    }
  }
  for (const line of area.summary?.(ours, peers) ?? []) console.log(line);
}
