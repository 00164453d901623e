// Debian's Slurm as a cluster of one node, with all its files and sockets in one folder.

import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { outputOf, withFolder } from "./examples.ts";

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

function configuration(folder) {
  const [host, user] = [hostname().split(".")[0], userInfo().username];
  return `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${freePort()}
SlurmdPort=${freePort()}
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${folder}/munge.socket
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SlurmctldLogFile=${folder}/slurmctld.log
SlurmdLogFile=${folder}/slurmd.log
ProctrackType=proctrack/pgid
MpiDefault=none
SlurmdParameters=config_overrides
NodeName=${host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
`;
}

/** Starts the daemons, and calls `use(submit)`. `submit(tasks, script)` runs a batch job to its end. */
export function withSlurm(use) {
  return withFolder(async (folder) => {
    chmodSync(folder, 0o755);
    for (const name of ["state", "spool"]) mkdirSync(`${folder}/${name}`);
    writeFileSync(`${folder}/munge.key`, crypto.getRandomValues(new Uint8Array(128)), {
      mode: 0o600,
    });
    writeFileSync(`${folder}/slurm.conf`, configuration(folder));
    const env = { SLURM_CONF: `${folder}/slurm.conf` };
    const start = (name, args) =>
      new Deno.Command(`/usr/sbin/${name}`, { args, env, stdout: "null", stderr: "null" }).spawn();
    const munge = ["key", "pid", "seed", "log"].map((kind) =>
      `--${kind}-file=${folder}/munge.${kind}`
    );
    const daemons = [
      start("munged", ["--foreground", "--force", `--socket=${folder}/munge.socket`, ...munge]),
    ];
    try {
      await sleep(500);
      daemons.push(start("slurmctld", ["-D"]), start("slurmd", ["-D"]));
      for (
        let tries = 0;
        !(await outputOf("sinfo", ["-h", "-o", "%T"], env)).text.startsWith("idle");
        tries++
      ) {
        if (tries === 60) {
          throw new Error(`Slurm did not start:\n${Deno.readTextFileSync(`${folder}/slurmd.log`)}`);
        }
        await sleep(500);
      }
      return await use(async (tasks, script) => {
        const output = `${folder}/job.out`;
        const job = await outputOf("sbatch", [
          "--wait",
          "--time=5",
          `--ntasks=${tasks}`,
          `--output=${output}`,
          `--wrap=${script}`,
        ], env);
        return { code: job.code, text: job.text + Deno.readTextFileSync(output) };
      });
    } finally {
      for (const daemon of daemons.reverse()) {
        daemon.kill("SIGKILL");
        await daemon.status;
      }
    }
  });
}
