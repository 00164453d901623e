import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { EUROPEAN_MODEL, EUROPEAN_VALUES } from "../../examples/support/european.ts";
import { loadParts } from "../../examples/support/saved_parts.ts";
import { monteCarlo } from "../../mod.ts";
import { exampleArguments, outputOf, runExample, withFolder } from "../support/examples.ts";
import { sharedGpu } from "../support/gpus.ts";
import { withSlurm } from "../support/slurm.ts";

const gpu = await sharedGpu();
const PATHS = (gpu.info.software ? 2 ** 25 : 2 ** 38) + 1234;
const whole = await (await monteCarlo(gpu, EUROPEAN_MODEL)).run(EUROPEAN_VALUES, {
  paths: PATHS,
  seed: 1,
});

const optionsFor = (folder) => ["--paths", `${PATHS}`, "--folder", folder];
const clusterIn = (folder) => exampleArguments("cluster.ts", optionsFor(folder), ["-A"]);
const savedIn = (folder) => JSON.parse(Deno.readTextFileSync(`${folder}/estimate.json`));

/** Runs the example on `ranks` ranks of this machine, and gives the paths that each ran. */
async function mpirun(ranks, folder) {
  const launch = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-np", `${ranks}`];
  const { code, text } = await outputOf("mpirun", [
    ...launch,
    Deno.execPath(),
    ...clusterIn(folder),
  ]);
  assert.equal(code, 0, text);
  assert.match(text, /^Price +10\.4/m);
  const ran = [...text.matchAll(/ran ([\d,]+) paths/g)].map(([, count]) =>
    Number(count.replaceAll(",", ""))
  );
  assert.equal(ran.length, ranks);
  return ran;
}

Deno.test("mpirun -np 4 equals one run, bit for bit", () =>
  withFolder(async (folder) => {
    const ran = await mpirun(4, folder);
    assert.ok(ran.every((paths) => Math.abs(paths - PATHS / 4) <= 4096), `${ran}`);
    assert.deepEqual(savedIn(folder), whole);

    const args = [...optionsFor(folder), "--seed", "2"];
    const foreign = await runExample("cluster.ts", args, { permissions: ["-A"] });
    assert.equal(foreign.code, 2);
    assert.match(foreign.text, /part-0\.json: it belongs to another job/);
  }));

Deno.test("after a rank is killed, a rerun on other ranks does only the missing paths", () =>
  withFolder(async (folder) => {
    const env = { SLURM_PROCID: "1", SLURM_STEP_NUM_TASKS: "2", SLURM_LOCALID: "1" };
    const rank = new Deno.Command(Deno.execPath(), { args: clusterIn(folder), env, stdout: "null" })
      .spawn();
    let hasEnded = false;
    rank.status.then(() => hasEnded = true);
    while (!hasEnded && !existsSync(`${folder}/part-${(PATHS - 1234) / 2}.json`)) await sleep(2);
    rank.kill("SIGKILL");
    await rank.status;
    const saved = loadParts(folder).paths;
    assert.ok(saved > 0 && saved < PATHS / 2, `${saved}`);

    const ran = await mpirun(3, folder);
    assert.equal(ran.reduce((a, b) => a + b), PATHS - saved);
    assert.deepEqual(savedIn(folder), whole);
  }));

Deno.test("under Slurm, a batch script equals one run, with srun or without", () =>
  withSlurm(async (submit) => {
    for (const [launcher, ranks] of [["", 1], ["srun", 4]]) {
      await withFolder(async (folder) => {
        const command = [Deno.execPath(), ...clusterIn(folder)].map((word) => `'${word}'`);
        const { code, text } = await submit(4, `${launcher} ${command.join(" ")}`);
        assert.equal(code, 0, text);
        assert.match(text, /^Price +10\.4/m);
        assert.equal(text.split(`with ${gpu.info.adapter}`).length - 1, ranks, text);
        assert.deepEqual(savedIn(folder), whole);
      });
    }
  }));
