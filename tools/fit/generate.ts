import { formatted } from "../formatted.ts";
import type { Value } from "./formats.ts";
import type { Constant, Constants } from "./spec.ts";

const ROOT = new URL("../../", import.meta.url);
const SPECS = new URL("specs/", import.meta.url);

/** The names of the files in specs/, without their endings. */
export function specNames(): string[] {
  return [...Deno.readDirSync(SPECS)].map(({ name }) => name.replace(/\.ts$/, "")).sort();
}

function spell(value: Value): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "bigint") return `${value}n`;
  return `[${value.map(spell).join(", ")}]`;
}

export const errorText = (error: number): string => `2^${Math.log2(error).toFixed(1)}`;

function declare([name, { about, value, error }]: [string, Constant]): string {
  const text = error === undefined ? about : `${about} Error: ${errorText(error)}.`;
  const lines = text.match(/\S.{0,92}(?=\s|$)/g)!;
  const comment = lines.length > 1 ? `/**\n * ${lines.join("\n * ")}\n */` : `/** ${text} */`;
  return `${comment}\nexport const ${name} = ${spell(value)} as const;\n`;
}

/** Runs the spec called `name`, and returns its file's place and text. */
export async function generate(
  name: string,
): Promise<{ file: URL; text: string; constants: Constants }> {
  const spec = await import(new URL(`${name}.ts`, SPECS).href);
  const constants: Constants = spec.constants();
  const header = `// Written by \`deno task fit ${name}\` from tools/fit/specs/${name}.ts.\n` +
    "// Polynomials are listed from the lowest power up.\n";
  const text = await formatted([header, ...Object.entries(constants).map(declare)].join("\n"));
  return { file: new URL(spec.output, ROOT), text, constants };
}
