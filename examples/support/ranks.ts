import { existsSync } from "node:fs";
import { InputError } from "./counts.ts";

/** A process's place in its job, and among the job's processes on its machine. */
export interface Rank {
  readonly index: number;
  readonly count: number;
  readonly local: number;
}

// Open MPI comes first: under mpirun in a Slurm allocation, Slurm's variables describe the launcher.
const LAUNCHERS = [
  ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"],
  // A batch script has SLURM_PROCID and SLURM_NTASKS too, though it runs once. Only a step has this.
  ["SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"],
];

/** The rank that `mpirun` or `srun` gave this process; without either, the only one. */
export function rankFrom(variable: (name: string) => string | undefined): Rank {
  const names = LAUNCHERS.find(([, count]) => variable(count) !== undefined) ?? [];
  const [index = 0, count = 1, local = 0] = names.map((name) => {
    const text = variable(name)?.trim();
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text)) return Number(text);
    throw new InputError(`${name} must be a whole number; got "${text}"`);
  });
  if (index < count) return { index, count, local };
  throw new InputError(`${names[0]} must be below ${names[1]}; got ${index} and ${count}`);
}

/**
 * The value of DRI_PRIME that gives a local rank its own GPU, if the machine has several. WebGPU
 * cannot list adapters, but Mesa's Vulkan layer puts first the one at that PCI address.
 */
export function gpuFor(local: number, devices = "/dev/dri/by-path"): string | undefined {
  const gpus = (existsSync(devices) ? [...Deno.readDirSync(devices)] : [])
    .flatMap(({ name }) => /^(pci-.*)-render$/.exec(name)?.[1].replace(/[:.]/g, "_") ?? [])
    .sort();
  return gpus.length > 1 ? gpus[local % gpus.length] : undefined;
}
