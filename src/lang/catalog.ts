import { DECLARED_NAMES } from "../../wgsl/declared_names.ts";
import { floatCareOf, library } from "../../wgsl/library.ts";
import type { Module, Target } from "../../wgsl/template.ts";
import type { madeReproducible } from "./reproducible/library.ts";
import type { Author } from "./reproducible/routines.ts";
import type { Routine } from "./tree.ts";

/** What a library declaration does, itself or through those that it uses. */
export interface Traits {
  readonly hasBarrier: boolean;
  readonly usesSubgroups: boolean;
  readonly hasFence: boolean;
  readonly hasLoop: boolean;
}

/** The module-scope declarations of the library's own WGSL, by name and without comments. */
export function declarationsOf(source: string): Map<string, string> {
  const declarations = new Map<string, string>();
  const code = source.replace(/[ \t]*\/\/.*/g, "");
  let [depth, start] = [0, 0];
  for (const mark of code.matchAll(/[{};]/g)) {
    if (mark[0] === "{") depth++;
    else if (mark[0] === "}") depth--;
    if (depth > 0) continue;
    const text = code.slice(start, mark.index + 1).trim().replace(/\n\s*\n/g, "\n");
    start = mark.index + 1;
    const name = /\b(?:fn|struct|const|override|alias|var(?:<.*?>)?)\s+(\w+)/.exec(text)?.[1];
    if (!name) continue;
    if (declarations.has(name)) throw new Error(`The library declares ${name} twice`);
    declarations.set(name, text);
  }
  return declarations;
}

/** The words of the library's own WGSL that could name a declaration. */
export function wordsIn(text: string): string[] {
  return text.match(/(?<![\w.@])[A-Za-z_]\w*/g) ?? [];
}

/** Names that differ only in their digits share a key, which keeps the list of them short. */
export const keyOf = (name: string): string => name.replace(/\d+/g, "");

let positionsByKey: Map<string, number[]> | undefined;

/** The places in `library` of the modules that may declare `name`. Engines come after its end. */
function positionsOf(name: string): readonly number[] {
  if (!positionsByKey) {
    positionsByKey = new Map();
    for (const [position, keys] of DECLARED_NAMES.entries()) {
      for (const key of keys.split(/\s+/)) {
        positionsByKey.set(key, [...positionsByKey.get(key) ?? [], position]);
      }
    }
  }
  return positionsByKey.get(keyOf(name)) ?? [];
}

/** The library for one target and random engine. A module is rendered when it is first needed. */
export class Catalog {
  readonly target: Target;
  readonly engine?: Module;
  readonly #rendered: Map<Module, ReadonlyMap<string, string>>;
  /** On a reproducible target: functions as they were rewritten, and those made for them. */
  readonly #rewritten = new Map<string, string>();
  readonly #uses = new Map<string, readonly string[]>();
  readonly #traits = new Map<string, Traits>();
  readonly #sizes = new Map<string, number>();

  static readonly #made = new WeakMap<Target, Map<Module | undefined, Catalog>>();

  static #madeReproducible: typeof madeReproducible;

  /** Must come before any use of a reproducible target. It takes the whole front end, which a page may never need. */
  static async loadReproducible(): Promise<void> {
    Catalog.#madeReproducible = (await import("./reproducible/library.ts")).madeReproducible;
  }

  static of(target: Target, engine?: Module): Catalog {
    if (!Catalog.#made.has(target)) Catalog.#made.set(target, new Map());
    const byEngine = Catalog.#made.get(target)!;
    if (!byEngine.has(engine)) byEngine.set(engine, new Catalog(target, engine));
    return byEngine.get(engine)!;
  }

  private constructor(target: Target, engine?: Module) {
    this.target = target;
    this.engine = engine;
    this.#rendered = engine ? Catalog.of(target).#rendered : new Map();
  }

  /** How many modules have been rendered for this target. */
  get renderedCount(): number {
    return this.#rendered.size;
  }

  #render(module: Module): ReadonlyMap<string, string> {
    if (!this.#rendered.has(module)) {
      this.#rendered.set(module, declarationsOf(module(this.target)));
    }
    return this.#rendered.get(module)!;
  }

  #moduleOf(name: string): Module | undefined {
    for (const position of positionsOf(name)) {
      const module = library[position] ?? this.engine;
      if (module && this.#render(module).has(name)) return module;
    }
  }

  /** The declaration called `name` as its module has it, which is enough to know its types. */
  written(name: string): string | undefined {
    const module = this.#moduleOf(name);
    return module && this.#render(module).get(name);
  }

  /** The text of the declaration called `name`. */
  get(name: string): string | undefined {
    if (!this.target.reproducible) return this.written(name);
    if (this.#rewritten.has(name)) return this.#rewritten.get(name);
    const text = this.written(name);
    const care = text?.includes("fn ") ? floatCareOf(this.#moduleOf(name)!) : "none";
    if (care === "none") return text;
    return this.#rewritten.set(name, this.forTarget(text!, care)).get(name);
  }

  /** `text`, whole declarations of the library's own, with the arithmetic that the target wants. */
  forTarget(text: string, author: Author = "ieee"): string {
    if (!this.target.reproducible) return text;
    const own = declarationsOf(text);
    const values = new Set<string>();
    const findValues = (user: string): void => {
      for (const word of wordsIn(user)) {
        const value = own.has(word) ? undefined : this.written(word);
        if (!value || !/^(const|var)\b/.test(value) || values.has(value)) continue;
        values.add(value);
        findValues(value);
      }
    };
    findValues(text);
    const need = ({ name, definition, needs }: Routine): void => {
      if (definition) this.#rewritten.set(name, definition);
      needs?.forEach(need);
    };
    return Catalog.#madeReproducible(text, [...values].join("\n"), this, author, need);
  }

  /** Every declaration, which renders the whole library. */
  all(): Map<string, string> {
    const modules = this.engine ? [...library, this.engine] : library;
    const names = modules.flatMap((module) => [...this.#render(module).keys()]);
    return new Map(names.map((name) => [name, this.written(name)!]));
  }

  /** The declarations that `text`, which is the library's own, mentions. */
  mentionedIn(text: string): string[] {
    return [...new Set(wordsIn(text))].filter((word) => this.get(word) !== undefined);
  }

  usesOf(name: string): readonly string[] {
    if (!this.#uses.has(name)) {
      this.#uses.set(name, this.mentionedIn(this.get(name) ?? "").filter((used) => used !== name));
    }
    return this.#uses.get(name)!;
  }

  /** The traits of a declaration, or of a `definition` made on demand. */
  traitsOf(name: string, definition?: string): Traits {
    if (!this.#traits.has(name)) {
      const text = definition ?? this.get(name) ?? "";
      const own = {
        hasBarrier: /\w+Barrier\(/.test(text),
        usesSubgroups: /\b(subgroup|quad)[A-Z]/.test(text),
        hasFence: name === "lw_zeros",
        hasLoop: /\b(for|while|loop)\b/.test(text),
      };
      // A local may have the name of a declaration that uses this one.
      this.#traits.set(name, own);
      for (const used of definition ? this.mentionedIn(text) : this.usesOf(name)) {
        const traits = this.traitsOf(used);
        for (const trait of Object.keys(own) as (keyof Traits)[]) own[trait] ||= traits[trait];
      }
    }
    return this.#traits.get(name)!;
  }

  /** About the operations in a routine, or in a `definition` made on demand, once all is inlined. */
  sizeOf(name: string, definition?: string): number {
    if (!this.#sizes.has(name)) {
      const text = definition ?? this.get(name) ?? "";
      const body = text.includes("fn ") ? text.slice(text.indexOf("{")) : "";
      let size = body.match(/ [-+*/%&|^<>=!]+ |\b(fma|select|min|max)\(/g)?.filter((step) =>
        step !== " = "
      ).length ?? 0;
      for (const [, callee] of body.matchAll(/(\w+)\(/g)) size += this.sizeOf(callee);
      this.#sizes.set(name, size);
    }
    return this.#sizes.get(name)!;
  }
}

/** Whether `name` belongs to every random engine, and so needs a state type to choose one. */
export function needsEngine(name: string): boolean {
  return positionsOf(name).includes(library.length);
}
