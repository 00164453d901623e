import { fileURLToPath } from "node:url";

/** The arguments of `deno` that run examples/`name`. */
export function exampleArguments(name, args, permissions = []) {
  const file = fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
  return ["run", ...permissions, file, ...args];
}

/** Runs a program to its end, and gives its exit code and all that it printed. */
export async function outputOf(program, args, env = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, env }).output();
  return { code, text: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

export function runExample(name, args = [], { permissions, env } = {}) {
  return outputOf(Deno.execPath(), exampleArguments(name, args, permissions), env);
}

/** Runs `use(folder)` with a new folder, and removes it. */
export async function withFolder(use) {
  const folder = await Deno.makeTempDir();
  try {
    return await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
