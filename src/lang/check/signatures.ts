import type { Catalog } from "../catalog.ts";
import { parse } from "../parse/parse.ts";
import { Source } from "../source.ts";
import type { Declaration, Expression, Routine } from "../tree.ts";
import * as T from "../types.ts";
import { builtinType } from "./builtin_types.ts";

const NUMBERS = new Map([
  ...T.LIBRARY_SCALARS,
  ...[2, 3, 4].map((count) => T.vectorOf(T.DOUBLE, count)),
].map((type) => [type.name, type]));

/** A routine of the catalog, with the names of its parameters. */
export interface Signature extends Routine {
  readonly paramNames: readonly string[];
}

/** The types and function signatures of the library, read from its text when first asked for. */
export class Signatures {
  readonly #catalog: Catalog;
  readonly #known = new Map<string, { type?: T.Type; signature?: Signature }>();

  static readonly #made = new WeakMap<Catalog, Signatures>();

  static of(catalog: Catalog): Signatures {
    if (!Signatures.#made.has(catalog)) Signatures.#made.set(catalog, new Signatures(catalog));
    return Signatures.#made.get(catalog)!;
  }

  private constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  type(name: string): T.Type | undefined {
    return NUMBERS.get(name) ?? this.#read(name).type;
  }

  routine(name: string): Signature | undefined {
    return this.#read(name).signature;
  }

  #typeOf = (name: Expression): T.Type =>
    builtinType(name, this.#typeOf, ({ text }) => parseInt(text) || undefined) ??
      this.type(name.text) ?? T.UNKNOWN;

  #read(name: string): { type?: T.Type; signature?: Signature } {
    if (!this.#known.has(name)) {
      const text = this.#catalog.written(name);
      if (text === undefined) return {};
      const head = /\bfn [^{]*/.exec(text)?.[0];
      const [declaration] = parse(new Source([{ text: head ? `${head}{}` : text }])).statements;
      const { kind, fields, typeName } = declaration as Declaration;
      const types = fields.map((field) => this.#typeOf(field.typeName!));
      const names = fields.map((field) => field.name);
      const result = typeName ? this.#typeOf(typeName) : T.NOTHING;
      const members = new Map(names.map((member, k) => [member, types[k]]));
      this.#known.set(name, {
        signature: kind === "fn" ? { name, params: types, paramNames: names, result } : undefined,
        type: kind === "struct"
          ? { kind, name, members, isLibrary: true }
          : kind === "alias"
          ? result
          : undefined,
      });
    }
    return this.#known.get(name)!;
  }
}
