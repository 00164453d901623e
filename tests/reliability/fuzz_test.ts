import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CHILD = fileURLToPath(new URL("fuzz_child.ts", import.meta.url));
const HANG_MS = 600_000;

function fuzz(subject) {
  const lastInput = Deno.makeTempFileSync();
  const args = ["run", "--allow-write", "--no-check", CHILD, subject, "1", lastInput];
  const child = spawnSync(Deno.execPath(), args, {
    encoding: "utf8",
    timeout: HANG_MS,
    maxBuffer: 2 ** 28,
  });
  assert.equal(child.status, 0, `${child.stderr.slice(-2000)}\nThe last input is in ${lastInput}`);
  Deno.removeSync(lastInput);
  return JSON.parse(child.stdout.trim().split("\n").at(-1));
}

Deno.test("mutated WGSL gives a shader or an error, never a hang or a dead process", () => {
  const { accepted, refused } = fuzz("wgsl");
  assert.ok(accepted > 200 && refused > 200, `${accepted} accepted, ${refused} refused`);
});

Deno.test("a damaged generator or estimate is refused, or gives what the whole one does", () => {
  assert.ok(fuzz("saved").refused > 1000);
});
