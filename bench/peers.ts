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

/** Builds and runs programs of bench/cuda, which print `name<TAB>rate` lines. */
export async function measurePeers(programs: readonly string[]): Promise<Map<string, number>> {
  const rates = new Map<string, number>();
  const folder = await Deno.makeTempDir();
  try {
    await output("nvidia-smi", ["-L"]);
    await Promise.all(programs.map((name) => {
      const source = fileURLToPath(new URL(`cuda/${name}.cu`, import.meta.url));
      return output("nvcc", ["-O2", "-arch=native", source, "-lcurand", "-o", `${folder}/${name}`]);
    }));
    for (const name of programs) {
      for (const line of (await output(`${folder}/${name}`, [])).split("\n")) {
        const [peer, rate] = line.split("\t");
        rates.set(peer, Number(rate));
      }
    }
  } catch (error) {
    console.log("CUDA and cuRAND were not measured: they need an NVIDIA GPU, nvcc and libcurand.");
    console.log(`(${(error as Error).message})`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
  return rates;
}
