import { fileURLToPath } from "node:url";

async function output(command: string, args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(command, { args }).output();
  const text = new TextDecoder().decode(success ? stdout : stderr).trim();
  if (!success) throw new Error(text);
  return text;
}

/** The versions of the driver and the CUDA compiler. */
export async function peerVersions(): Promise<string> {
  const driver = await output("nvidia-smi", [
    "--query-gpu=driver_version",
    "--format=csv,noheader",
  ]);
  const [, release] = /release ([\d.]+)/.exec(await output("nvcc", ["--version"])) ?? [];
  return `driver ${driver.split("\n")[0]} and CUDA ${release}`;
}

/** The `name<TAB>rate` lines of a peer's output. One that lacks its library prints none. */
export function ratesIn(text: string): [string, number][] {
  return Array.from(text.matchAll(/^(.+)\t(.+)$/gm), ([, name, rate]) => [name, Number(rate)]);
}

/** Builds and runs programs of bench/cuda, and gives their rates by name. */
export async function measurePeers(programs: readonly string[]): Promise<Map<string, number>> {
  const rates = new Map<string, number>();
  const scripts = programs.filter((name) => name.endsWith(".py"));
  const built = programs.filter((name) => !scripts.includes(name));
  const pathOf = (file: string) => fileURLToPath(new URL(`cuda/${file}`, import.meta.url));
  const folder = await Deno.makeTempDir();
  try {
    await output("nvidia-smi", ["-L"]);
    await Promise.all(built.map((name) => {
      const source = pathOf(`${name}.cu`);
      return output("nvcc", ["-O2", "-arch=native", source, "-lcurand", "-o", `${folder}/${name}`]);
    }));
    for (const name of [...built, ...scripts]) {
      const text = scripts.includes(name)
        ? output("python3", [pathOf(name)])
        : output(`${folder}/${name}`, []);
      for (const [peer, rate] of ratesIn(await text)) rates.set(peer, rate);
    }
  } catch (error) {
    console.log("Some peers were not measured: they need an NVIDIA GPU, nvcc, libcurand and CuPy.");
    console.log(`(${(error as Error).message})`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
  return rates;
}
