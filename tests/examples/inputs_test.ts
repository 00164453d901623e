import assert from "node:assert/strict";
import { parsePaths, parseSeed } from "../../examples/support/counts.ts";
import { formatEstimate } from "../../examples/support/figures.ts";
import { gpuFor, rankFrom } from "../../examples/support/ranks.ts";
import { runExample, withFolder } from "../support/examples.ts";

Deno.test("counts are read as people type them", () => {
  const millions = ["1000000", " 1e6\n", "1E+6", "1_000_000", "1,000,000", "1 000 000", "10^6"];
  for (
    const text of [...millions, "1\u202f000\u202f000", "10 ** 6", "0.1e7", "1000000.0", "0xF4240"]
  ) {
    assert.equal(parsePaths("n", text), 1e6, text);
  }
  assert.equal(parsePaths("n", "2^53"), 2 ** 53);
  for (const text of ["2^64 - 1", "18446744073709551615", "18446744073709551615n"]) {
    assert.equal(parseSeed("seed", text), 2n ** 64n - 1n);
  }
});

Deno.test("other counts are refused with the cause", () => {
  const refused = [
    "",
    "many",
    "-5",
    "1",
    "1.5",
    "1,5",
    "1e-3",
    "2^53+1",
    "1e999999999",
    "9^99999999",
  ];
  for (const text of refused) {
    assert.throws(() => parsePaths("n", text), /whole number from 2 to 2\^53/, text);
  }
  for (const text of ["1.000", "1.000.000"]) {
    assert.throws(() => parsePaths("n", text), /ambiguous/);
  }
  assert.throws(() => parseSeed("seed", "2^64"), /from 0 to 2\^64 - 1.*got "2\^64"/);
});

Deno.test("a mean has no digits beyond its error's third, at any scale", () => {
  const cases = [
    [10.45058, 0.0123, "10.4506 ± 0.0123"],
    [1234567.891, 4321, "1234570 ± 4320"],
    [-4.12390155e-15, 1.41e-14, "-4.1e-15 ± 1.41e-14"],
    [0, 1e4, "0 ± 10000"],
    [2.5, 0, "2.5 ± 0"],
  ];
  for (const [mean, standardError, text] of cases) {
    assert.equal(formatEstimate({ mean, standardError }), text);
  }
});

Deno.test("the demo explains itself, and its user's mistakes", async () => {
  const help = await runExample("european_call.ts", ["--help"]);
  assert.equal(help.code, 0);
  assert.match(help.text, /--paths[^]*--seed/);
  const mistakes = [[["--paths", "lots"], /^--paths must be/], [
    ["--pahts=5"],
    /Unknown option '--pahts'/,
  ]];
  for (const [args, message] of mistakes) {
    const { code, text } = await runExample("european_call.ts", args);
    assert.equal(code, 2);
    assert.match(text, message);
    assert.doesNotMatch(text, /\n +at /);
  }
});

Deno.test("a rank comes from Open MPI, else Slurm, else is alone", () => {
  const rankIn = (env) => rankFrom((name) => env[name]);
  const slurm = { SLURM_PROCID: "5", SLURM_STEP_NUM_TASKS: "8", SLURM_LOCALID: "1" };
  assert.deepEqual(rankIn({}), { index: 0, count: 1, local: 0 });
  assert.deepEqual(rankIn(slurm), { index: 5, count: 8, local: 1 });
  const mpi = {
    OMPI_COMM_WORLD_RANK: "2",
    OMPI_COMM_WORLD_SIZE: "3",
    OMPI_COMM_WORLD_LOCAL_RANK: "0",
  };
  assert.deepEqual(rankIn({ ...slurm, ...mpi }), { index: 2, count: 3, local: 0 });
  assert.throws(
    () => rankIn({ ...slurm, SLURM_STEP_NUM_TASKS: "x" }),
    /SLURM_STEP_NUM_TASKS must be a whole number/,
  );
  assert.throws(
    () => rankIn({ ...slurm, SLURM_PROCID: "8" }),
    /must be below SLURM_STEP_NUM_TASKS/,
  );
  assert.deepEqual(rankIn({ SLURM_PROCID: "0", SLURM_NTASKS: "4" }), {
    index: 0,
    count: 1,
    local: 0,
  });
});

Deno.test("local ranks take a machine's GPUs in turn", () =>
  withFolder((folder) => {
    const add = (name) => Deno.writeTextFileSync(`${folder}/${name}`, "");
    ["pci-0000:c1:00.0-render", "pci-0000:c1:00.0-card"].forEach(add);
    assert.equal(gpuFor(0, folder), undefined);
    assert.equal(gpuFor(0, `${folder}/missing`), undefined);
    add("pci-0000:02:00.0-render");
    const chosen = [0, 1, 2].map((local) => gpuFor(local, folder));
    assert.deepEqual(chosen, ["pci-0000_02_00_0", "pci-0000_c1_00_0", "pci-0000_02_00_0"]);
  }));
