/** One run of one test file. */
export interface TestJob {
  readonly file: string;
  /** The driver's name, or "" for the machine's own. */
  readonly driver: string;
  readonly env: Record<string, string>;
}

/** Folders whose results depend on a driver's arithmetic or subgroups. */
const NUMERICAL = [
  "lang",
  "kernel",
  "double",
  "cast",
  "math",
  "random",
  "tile",
  "block",
  "reduce",
  "arrays",
];
const BY_SUBGROUP_WIDTH = ["tile", "block", "reduce", "arrays"];

/**
 * These seed MT19937 many times, which is all integer work and takes SwiftShader ten minutes. It
 * plays one of the recorded scripts in the Chromium tests instead.
 */
const MANY_TWISTER_SEEDS = "tests/random/mt19937_";

/** Files that together take about a minute. */
const QUICK = [
  "gpu/",
  "link/",
  "kernel/",
  "random/philox",
  "random/generator",
  "double/kernel",
  "cast/vectors",
  "math/vectors_f32",
  "tile/arrays",
  "monte_carlo/models",
].map((start) => `tests/${start}`);

/** The test files at or under `path`. */
export function testFiles(path: string): string[] {
  if (Deno.statSync(path).isFile) return [path];
  return [...Deno.readDirSync(path)]
    .filter(({ name, isDirectory }) => isDirectory || name.endsWith("_test.ts"))
    .flatMap(({ name }) => testFiles(`${path.replace(/\/$/, "")}/${name}`))
    .sort();
}

function driverFile(variable: string): string {
  const path = Deno.env.get(variable);
  if (path) return path;
  throw new Error(`${variable} must name a Vulkan driver's JSON file; ./run test:drivers sets it`);
}

function onDrivers(file: string): TestJob[] {
  const isIn = (folders: string[]) => folders.some((name) => file.startsWith(`tests/${name}/`));
  const on = (driver: string, variable: string, env = {}): TestJob => (
    { file, driver, env: { VK_DRIVER_FILES: driverFile(variable), ...env } }
  );
  if (!isIn(NUMERICAL)) return [];
  // SwiftShader's only feature is subgroups, so elsewhere both modes would run the same shaders.
  const modes = isIn(BY_SUBGROUP_WIDTH) ? {} : { MODES_ARE_THE_SAME: "1" };
  const jobs = [on("Mesa 26", "MESA_26_ICD")];
  if (!file.startsWith(MANY_TWISTER_SEEDS)) jobs.push(on("SwiftShader", "SWIFTSHADER_ICD", modes));
  // Mesa's subgroups are 8 wide unless told otherwise, and SwiftShader's are 4. Mesa's shader cache
  // does not tell widths apart.
  if (isIn(BY_SUBGROUP_WIDTH)) {
    const env = { LP_NATIVE_VECTOR_WIDTH: "512", MESA_SHADER_CACHE_DISABLE: "true" };
    jobs.push(on("Mesa 26, 16 lanes", "MESA_26_ICD", env));
  }
  return jobs;
}

/** What `suite` runs of `files`. */
export function jobsOf(suite: string, files: string[]): TestJob[] {
  const here = (chosen: string[]) => chosen.map((file) => ({ file, driver: "", env: {} }));
  const isSystem = (file: string) => file.startsWith("tests/system/");
  switch (suite) {
    case "main":
      return here(files.filter((file) => !isSystem(file)));
    case "quick":
      return here(files.filter((file) => QUICK.some((start) => file.startsWith(start))));
    case "system":
      return here(files.filter(isSystem));
    case "drivers":
      return files.flatMap(onDrivers);
    default:
      throw new Error(`Unknown suite "${suite}": the suites are main, quick, drivers and system`);
  }
}
