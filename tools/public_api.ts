// Lists the public API, a line for each promise, and records additions to it.
//
//   deno task api

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import manifest from "../deno.json" with { type: "json" };
import * as library from "../mod.ts";
import { Catalog } from "../src/lang/catalog.ts";
import { deviceEngines } from "../wgsl/random/mod.ts";
import type { Target } from "../wgsl/template.ts";

export const RECORD = "tests/fixtures/public_api.txt";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

async function denoDoc(...flags: string[]): Promise<string> {
  const options = { args: ["doc", ...flags, fromRoot("mod.ts")], env: { NO_COLOR: "1" } };
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), options).output();
  if (!success) throw new Error(`deno doc failed: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** Each export's declaration and members, as `deno doc` prints them. */
async function declarations(): Promise<string[]> {
  // Its text indents prose as it does members, so its JSON tells which lines are prose.
  const prose = new Set<string>();
  JSON.parse(await denoDoc("--json"), (key, value) => {
    if (key === "doc") { for (const line of value.split("\n")) prose.add(line.trim()); }
    return value;
  });
  return (await denoDoc()).split(/^Defined in .*\n\n/m).slice(1).flatMap((entry) => {
    const [head, ...rest] = entry.split("\n");
    const name = /(?:interface|class|enum) (\w+)/.exec(head)?.[1];
    const members = rest.filter((line) => /^ {2}[^ @]/.test(line) && !prose.has(line.trim()));
    return [`ts ${head}`, ...members.map((line) => `ts ${name} { ${line.trim()} }`)];
  });
}

/** What exported objects really hold: the names of calls, and the values of enums. */
function values(): string[] {
  return Object.entries(library).flatMap(([name, value]) =>
    Object.entries(value).filter(([, member]) => typeof member !== "string")
      .map(([key, member]) =>
        `js ${name}.${key}${typeof member === "number" ? ` = ${member}` : ""}`
      )
  );
}

/** The structs whose members are public. Other types are opaque. */
const OPEN_STRUCTS = ["longlong", "ulonglong", "double2", "double4", "bool2"];

function signatureOf(name: string, text: string): string {
  const flat = text.replace(/\s+/g, " ").replace(/\( /g, "(").replace(/,? \)/g, ")");
  const head = /\bfn [^{]*(?= \{)/.exec(flat)?.[0];
  // WGSL passes arguments by position, so their names promise nothing.
  if (head) return head.replace(/\w+: /g, "");
  if (OPEN_STRUCTS.includes(name)) return flat.replace(/, \}/, " }");
  return /^(struct|alias) /.test(flat) ? `type ${name}` : flat;
}

/** The public WGSL declarations of a target that has every feature and quirk, or none. */
export function wgslApi(hasAll: boolean): string[] {
  const target = new Proxy({} as Target, {
    get: (_, key: string) => key.endsWith("Size") ? 32 * Number(hasAll) : hasAll,
  });
  const shared = Catalog.of(target).all();
  const lines = (prefix: string, entries: [string, string][]) =>
    entries.filter(([name]) => !name.startsWith("lw_"))
      .map(([name, text]) => `${prefix} ${signatureOf(name, text)}`);
  return [
    ...lines("wgsl", [...shared]),
    ...deviceEngines.flatMap(({ stateTypes: [state], module }) =>
      lines(
        `wgsl [${state}]`,
        [...Catalog.of(target, module).all()].filter(([name]) => !shared.has(name)),
      ).map((line) => line.replaceAll("lw_State", state))
    ),
  ].sort();
}

/** How today's API differs from the record. */
export async function compareApi(): Promise<Record<"recorded" | "added" | "gone", string[]>> {
  const tasks = Object.keys(manifest.tasks).map((name) => `task ${name}`);
  const current = new Set([...await declarations(), ...values(), ...tasks, ...wgslApi(true)]);
  const path = fromRoot(RECORD);
  const recorded = new Set(
    existsSync(path) ? readFileSync(path, "utf8").trim().split(/\r?\n/) : [],
  );
  return {
    recorded: [...recorded],
    added: [...current.difference(recorded)],
    gone: [...recorded.difference(current)],
  };
}

if (import.meta.main) {
  const { recorded, added, gone } = await compareApi();
  writeFileSync(fromRoot(RECORD), `${[...recorded, ...added].sort().join("\n")}\n`);
  console.log(`Recorded ${added.length} additions in ${RECORD}.`);
  if (gone.length > 0) {
    console.error(`These are recorded, but were removed or changed:\n${gone.join("\n")}`);
    Deno.exitCode = 1;
  }
}
