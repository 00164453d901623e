// Projects of a user's, outside the checkout, that run the README's first example.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { examplesIn } from "../support/doc_examples.ts";
import { withFolder } from "../support/examples.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const NAME = "@lanewise/lanewise";
export const DENO = Deno.execPath();
export const read = (path) => readFileSync(join(ROOT, path), "utf8");
export const [{ code: EXAMPLE }] = examplesIn("README.md");

/** What a program printed, if it succeeded. */
export async function run(cwd, [program, ...args], env = {}) {
  const options = { args, cwd, env: { NO_COLOR: "1", ...env } };
  const { success, stdout, stderr } = await new Deno.Command(program, options).output();
  const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, `${program} ${args.join(" ")} failed:\n${printed}${errors}`);
  return printed;
}

/** The example takes a million log-normals, whose mean and variance have closed forms. */
export function assertAnswer(printed) {
  const value = (name) => Number(printed.match(`${name}"?: ?([\\d.]+)`)?.[1]);
  const mean = Math.exp(0.03 + 0.2 ** 2 / 2);
  assert.equal(value("count"), 1e6, printed);
  assert.ok(Math.abs(value("mean") - mean) < 1e-3, printed);
  assert.ok(Math.abs(value("variance") - mean ** 2 * Math.expm1(0.2 ** 2)) < 4e-4, printed);
}

/** Runs `use(source, project)`, with a git repository of the working tree and an empty folder. */
export function withCopy(use) {
  return withFolder(async (folder) => {
    const [source, project] = ["source", "project"].map((name) => join(folder, name));
    mkdirSync(project);
    const files = await run(ROOT, ["git", "ls-files", "-z", "-co", "--exclude-standard"]);
    for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
      cpSync(join(ROOT, file), join(source, file));
    }
    const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    for (const step of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]]) {
      await run(source, [...git, ...step]);
    }
    await use(source, project);
  });
}
