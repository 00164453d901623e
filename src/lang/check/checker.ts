import type { Catalog } from "../catalog.ts";
import { invalid, type Remark, type Source, type Span } from "../source.ts";
import type { Expression, Node } from "../tree.ts";
import { isLibraryNumber, type Type, UNKNOWN } from "../types.ts";
import { Signatures } from "./signatures.ts";

/** Rules that one kind of program adds to the language. */
export interface Dialect {
  /** Types a name or a call that the program does not declare, and says whether it did. */
  claim(checker: Checker, expression: Expression): boolean;
  /** Changes or refuses a node, once all are typed. */
  mend(checker: Checker, node: Node): void;
}

/**
 * What the checker's parts share.
 *
 * The runtime's compiler has the last word on plain WGSL, and some compilers take more than the
 * specification does. So what looks wrong there is only a doubt, which is told if the compiler
 * refuses the shader. Misuse of the library's types is wrong for certain, and throws.
 */
export class Checker {
  readonly source: Source;
  readonly catalog: Catalog;
  readonly library: Signatures;
  /** Operators on doubles may fuse. */
  readonly contract: boolean;
  /** Every name that the program declares, to suggest one for a misspelling. */
  readonly declared: ReadonlySet<string>;
  dialects: readonly Dialect[] = [];
  #doubt?: Remark;

  constructor(source: Source, catalog: Catalog, declared: ReadonlySet<string>, contract: boolean) {
    this.source = source;
    this.catalog = catalog;
    this.library = Signatures.of(catalog);
    this.declared = declared;
    this.contract = contract;
  }

  /** The first doubt. Later ones may only follow from it. */
  get firstDoubt(): Remark | undefined {
    return this.#doubt;
  }

  /** Whether a dialect types `expression`, a name or a call that the program does not declare. */
  isClaimed(expression: Expression): boolean {
    return this.dialects.some((dialect) => dialect.claim(this, expression));
  }

  /** Notes a doubt, and gives the type of what is doubted. A costly `reason` may be a function. */
  doubt(at: Pick<Span, "start">, reason: string | (() => string)): Type {
    this.#doubt ??= { offset: at.start, reason: typeof reason === "string" ? reason : reason() };
    return UNKNOWN;
  }

  /** Objects to code that involves `types`. */
  object(at: Pick<Span, "start">, types: readonly Type[], reason: string): Type {
    return types.some(isLibraryNumber) ? invalid(at, reason) : this.doubt(at, reason);
  }

  quote(span: Span): string {
    return this.source.quote(span);
  }
}
