import { parseArgs } from "node:util";
import { type AnyEstimate, type Gpu, GpuError, openGpu } from "../../mod.ts";
import { InputError, parsePaths, parseSeed } from "./counts.ts";
import { formatCount } from "./figures.ts";

/** What an example's command line offers. */
export interface Command {
  readonly about: string;
  /** The default number of paths, as powers of two, on a software driver and on a GPU. */
  readonly pathPowers: readonly [software: number, hardware: number];
  /** More options, each with a line of help. */
  readonly options?: Record<string, string>;
  /** Runs before the GPU is opened. */
  readonly prepare?: () => void;
}

export interface Settings {
  readonly paths: number;
  readonly seed: bigint;
}

function helpOf({ about, pathPowers: [software, hardware], options }: Command): string {
  const onSoftware = software === hardware ? "" : `, or 2^${software} on a software driver`;
  const lines = Object.entries({
    paths: `how many to simulate, such as 1e6 or 2^32 (default 2^${hardware}${onSoftware})`,
    seed: "from 0 to 2^64 - 1 (default 1)",
    ...options,
    help: "prints this",
  }).map(([name, text]) => `  --${name.padEnd(8)}${text}`);
  return `${about}\n\n${lines.join("\n")}`;
}

function readArguments(command: Command): Record<string, string | undefined> {
  const names = ["paths", "seed", ...Object.keys(command.options ?? {})];
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" } as const]));
  if (Deno.args.includes("--help") || Deno.args.includes("-h")) {
    console.log(helpOf(command));
    Deno.exit(0);
  }
  try {
    return parseArgs({ args: Deno.args, options }).values;
  } catch (error) {
    throw new InputError(`${(error as Error).message}\n\n${helpOf(command)}`);
  }
}

/** Reads the command line, opens the GPU and runs `main`. A user's mistake ends in one message. */
export async function runCommand(
  command: Command,
  main: (
    gpu: Gpu,
    settings: Settings,
    options: Record<string, string | undefined>,
  ) => Promise<void>,
): Promise<void> {
  try {
    const options = readArguments(command);
    const seed = parseSeed("--seed", options.seed ?? "1");
    const paths = options.paths === undefined ? undefined : parsePaths("--paths", options.paths);
    command.prepare?.();
    using gpu = await openGpu({ onError() {} });
    console.log(`Adapter  ${gpu.info.adapter}${gpu.info.software ? ", a software driver" : ""}`);
    const power = command.pathPowers[gpu.info.software ? 0 : 1];
    await main(gpu, { paths: paths ?? 2 ** power, seed }, options);
  } catch (error) {
    if (![InputError, GpuError, RangeError].some((kind) => error instanceof kind)) throw error;
    console.error((error as Error).message);
    Deno.exit(error instanceof InputError ? 2 : 1);
  }
}

/** An `onProgress` that draws a bar on a terminal, and wipes it at the end. */
export function progressBar(total: number): (estimate: AnyEstimate) => void {
  const WIDTH = 30;
  return ({ paths }) => {
    if (!Deno.stderr.isTerminal()) return;
    const bar = "#".repeat(WIDTH * paths / total).padEnd(WIDTH, "-");
    const line = `[${bar}] ${Math.floor(100 * paths / total)}%  ${formatCount(paths)} paths`;
    Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${paths < total ? line : ""}`));
  };
}
