// The terms that must go with a copy of the page.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const textOf = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** A package's licence, or its name for one if it ships no text. */
function termsIn(folder: string): string {
  if (existsSync(join(folder, "LICENSE"))) return textOf(folder, "LICENSE");
  return `Licence: ${JSON.parse(textOf(folder, "package.json")).license}\n`;
}

/** Lanewise's licence and notice, and the licence of each package that the page imports. */
export async function licences(): Promise<string> {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const args = ["info", "--json", join(root, "examples/page/main.ts")];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
  const packages: Record<string, { localPath: string }> = (await new Response(stdout).json())
    .npmPackages;
  const others = Object.entries(packages).map(([name, { localPath }]) =>
    `${name}\n\n${termsIn(localPath)}`
  );
  return [`Lanewise\n\n${textOf(root, "LICENSE")}`, textOf(root, "NOTICE"), ...others]
    .join(`\n${"-".repeat(80)}\n`);
}
