import { join, relative, sep } from "node:path";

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
  "reduce",
];
const BY_SUBGROUP_WIDTH = ["tile", "reduce"];

/** Files whose shaders are many, with the one type that each driver takes: Mesa 26, SwiftShader, 16 lanes. */
const IN_ONE_TYPE: Record<string, (string | undefined)[]> = {
  "tests/block/collectives_test.ts": ["f64", "f32", "u32"],
  "tests/arrays/sort_test.ts": [undefined, "f64", "f32"],
  "tests/arrays/scan_test.ts": ["f64", "f32"],
  "tests/arrays/map_test.ts": ["f32", "f64"],
  "tests/arrays/gather_test.ts": [undefined, "f32"],
  "tests/arrays/ranks_test.ts": [undefined, "f32"],
  "tests/arrays/statistics_test.ts": ["f64"],
};

/**
 * These seed MT19937 many times, which is all integer work and takes SwiftShader ten minutes. It
 * plays one of the recorded scripts in the Chromium tests instead.
 */
const MANY_TWISTER_SEEDS = "tests/random/mt19937_";

/** On a software driver the main suite plays a sample of these scripts, so here it plays them all. */
const TWISTER_SCRIPTS = "tests/random/mt19937_vectors_test.ts";

/**
 * The main suite takes a sample of these files' cases, so the machine's own driver runs here too.
 * SwiftShader takes that sample, and all of them in the Chromium tests.
 */
const DIGESTS = "tests/reproducible/digests_";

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

/** The test files at or under `path`, spelt as the suites know them: "tests/gpu/...". */
export function testFiles(path: string): string[] {
  if (Deno.statSync(path).isFile) return [relative(".", path).replaceAll(sep, "/")];
  return [...Deno.readDirSync(path)]
    .filter(({ name, isDirectory }) => isDirectory || name.endsWith("_test.ts"))
    .flatMap(({ name }) => testFiles(join(path, name)))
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
  // SwiftShader's only feature is subgroups, so elsewhere both modes would run the same shaders.
  const modes: object = isIn(BY_SUBGROUP_WIDTH) ? {} : { MODES_ARE_THE_SAME: "1" };
  // Mesa's subgroups are 8 wide unless told otherwise, and SwiftShader's are 4. Mesa's shader cache
  // does not tell widths apart.
  const lanes = { LP_NATIVE_VECTOR_WIDTH: "512", MESA_SHADER_CACHE_DISABLE: "true" };
  const drivers = [
    (env = {}) => on("Mesa 26", "MESA_26_ICD", env),
    (env = modes) => on("SwiftShader", "SWIFTSHADER_ICD", env),
    (env = {}) => on("Mesa 26, 16 lanes", "MESA_26_ICD", { ...lanes, ...env }),
  ];
  if (file in IN_ONE_TYPE) {
    return IN_ONE_TYPE[file].flatMap((type, k) => type ? drivers[k]({ ONE_TYPE: type }) : []);
  }
  if (file.startsWith(DIGESTS)) {
    return [
      { file, driver: "", env: { DIGESTS: "0" } },
      drivers[0]({ DIGESTS: "1" }),
      drivers[1](),
    ];
  }
  if (file === TWISTER_SCRIPTS) {
    const env = { SCRIPTS: "all" };
    return [{ file, driver: "", env }, drivers[0](env)];
  }
  if (!isIn(NUMERICAL) && !file.endsWith("reproducible/arithmetic_test.ts")) return [];
  const isRun = [true, !file.startsWith(MANY_TWISTER_SEEDS), isIn(BY_SUBGROUP_WIDTH)];
  return drivers.filter((_, k) => isRun[k]).map((job) => job());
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
