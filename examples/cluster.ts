// Prices a European call on many GPUs, under Open MPI or Slurm. The ranks share only a folder.
//
//   mpirun -np 4 deno run -A examples/cluster.ts --paths 2^40 --folder results
//   srun -n 64 deno run -A examples/cluster.ts --paths 2^44 --folder results
//
// After a crash, run it again, with any number of ranks: only the missing paths are simulated.

import { join } from "node:path";
import { monteCarlo } from "../mod.ts";
import { runCommand } from "./support/command.ts";
import { InputError } from "./support/counts.ts";
import { EUROPEAN_MODEL, EUROPEAN_VALUES, printPrice } from "./support/european.ts";
import { formatCount } from "./support/figures.ts";
import { gpuFor, rankFrom } from "./support/ranks.ts";
import { loadParts, saveAtomically, savePart } from "./support/saved_parts.ts";

const ownRank = () => rankFrom((name) => Deno.env.get(name));

function makeFolder(folder?: string): string {
  if (!folder) throw new InputError("--folder must name a folder that every rank can reach");
  try {
    Deno.mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    throw new InputError(`Cannot use "${folder}" as --folder: ${(error as Error).message}`);
  }
}

await runCommand({
  about: "Prices a European call on every rank of an mpirun or srun, and resumes after a crash.",
  // Every rank must agree on the total, whatever its adapter.
  pathPowers: [26, 26],
  options: { folder: "where the ranks save their estimates; all must see the same one" },
  prepare() {
    const gpu = gpuFor(ownRank().local);
    if (gpu && !Deno.env.has("DRI_PRIME")) Deno.env.set("DRI_PRIME", gpu);
  },
}, async (gpu, { paths, seed }, options) => {
  const { index, count } = ownRank();
  const folder = makeFolder(options.folder);
  // Ranks that print the same here share a GPU.
  const choice = Deno.env.get("DRI_PRIME") ?? "its first";
  console.log(
    `Rank ${index} of ${count} is on ${Deno.hostname()}, with ${gpu.info.adapter} (${choice})`,
  );
  using call = await monteCarlo(gpu, EUROPEAN_MODEL);
  const { fingerprint } = await call.run(EUROPEAN_VALUES, { paths: 1, seed });
  const own = await call.run(EUROPEAN_VALUES, {
    paths,
    seed,
    shard: { index, count },
    skip: loadParts(folder, fingerprint),
    onProgress: (part) => savePart(folder, part),
  });
  console.log(`Rank ${index} of ${count} ran ${formatCount(own.paths)} paths`);

  // Whichever rank finishes last finds every path saved.
  const all = loadParts<"price">(folder, fingerprint);
  if (all?.ranges[0][0] === 0 && all.ranges[0][1] >= paths) {
    saveAtomically(join(folder, "estimate.json"), all);
    printPrice(all);
  }
});
