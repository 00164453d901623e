// Runs test files, each in a process of its own: a driver that aborts then fails only one file.
//
//   deno task test [--suite main|quick|drivers|system] [--jobs N] [files or folders]

import { parseArgs } from "node:util";
import { jobsOf, testFiles, type TestJob } from "./test_suites.ts";

const { values: options, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    suite: { type: "string", default: "main" },
    jobs: { type: "string", default: String(Math.min(8, navigator.hardwareConcurrency)) },
  },
});

// Without these, Deno on Linux may fall back to OpenGL, which has none of the features under test.
const LINUX = {
  DENO_WEBGPU_BACKEND: "vulkan",
  XDG_RUNTIME_DIR: Deno.env.get("XDG_RUNTIME_DIR") ?? "/tmp",
};

const total = { passed: 0, failed: 0 };

async function run({ file, driver, env }: TestJob): Promise<void> {
  const start = performance.now();
  const { success, code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["test", "--allow-all", "--no-check", file],
    env: { NO_COLOR: "1", ...(Deno.build.os === "linux" ? LINUX : {}), ...env },
  }).output();
  const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  const counts = /^(?:ok|FAILED) \| (\d+) passed.*?\| (\d+) failed/m.exec(output);
  const passed = Number(counts?.[1] ?? 0);
  const failed = Math.max(Number(counts?.[2] ?? 0), success && passed > 0 ? 0 : 1);
  total.passed += passed;
  total.failed += failed;
  if (failed > 0) console.log(`${output.replace(/^.* \.\.\. ok \(.*\n/gm, "")}exit code ${code}`);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const where = driver && ` on ${driver}`;
  console.log(
    `${failed > 0 ? "FAIL" : "ok  "} ${file}${where}: ${passed + failed} tests, ${seconds} s`,
  );
}

const jobs = jobsOf(
  options.suite,
  (positionals.length > 0 ? positionals : ["tests"]).flatMap(testFiles),
);
if (jobs.length === 0) console.error(`The suite "${options.suite}" has none of these files.`);
await Promise.all(Array.from({ length: Number(options.jobs) }, async () => {
  for (let job; (job = jobs.shift());) await run(job);
}));
console.log(`${total.passed} passed, ${total.failed} failed`);
Deno.exit(total.failed > 0 || total.passed === 0 ? 1 : 0);
