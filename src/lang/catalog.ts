import { library } from "../../wgsl/library.ts";
import type { Module, Target } from "../../wgsl/template.ts";

/** One module-scope declaration of the library. */
export interface Declaration {
  readonly text: string;
  readonly isType: boolean;
}

export type Catalog = ReadonlyMap<string, Declaration>;

function addDeclarations(catalog: Map<string, Declaration>, source: string): void {
  const code = source.replace(/[ \t]*\/\/.*/g, "");
  let depth = 0;
  let start = 0;
  for (const mark of code.matchAll(/[{};]/g)) {
    if (mark[0] === "{") depth++;
    else if (mark[0] === "}") depth--;
    if (depth > 0) continue;
    const text = code.slice(start, mark.index + 1).trim().replace(/\n\s*\n/g, "\n");
    start = mark.index + 1;
    const head = /\b(fn|struct|const|alias|var(?:<\w+>)?)\s+(\w+)/.exec(text);
    if (!head) throw new Error(`The library holds WGSL that declares nothing: ${text}`);
    if (catalog.has(head[2])) throw new Error(`The library declares ${head[2]} twice`);
    catalog.set(head[2], { text, isType: head[1] === "struct" || head[1] === "alias" });
  }
}

const catalogs = new WeakMap<Target, Map<Module | undefined, Catalog>>();

/** The library's declarations for `target`, by name, with those of a random engine if given. */
export function catalogFor(target: Target, engine?: Module): Catalog {
  if (!catalogs.has(target)) catalogs.set(target, new Map());
  const byEngine = catalogs.get(target)!;
  if (!byEngine.has(engine)) {
    const catalog = new Map(engine ? catalogFor(target) : []);
    for (const module of engine ? [engine] : library) addDeclarations(catalog, module(target));
    byEngine.set(engine, catalog);
  }
  return byEngine.get(engine)!;
}
