// Turns the typed tree into plain WGSL. What needs no change is copied from the source.

import type { Target } from "../../../wgsl/template.ts";
import type { Effects } from "../analyse/effects.ts";
import type { Catalog } from "../catalog.ts";
import type { GivenArrays } from "../check/views.ts";
import type { Source, Span } from "../source.ts";
import type { Declaration, Node } from "../tree.ts";
import type { Carrying } from "./carried.ts";
import type { Code } from "./code.ts";
import type { IndexChecks } from "./elements.ts";
import type { Output } from "./output.ts";

/** What all functions of a program are lowered with. */
export interface Plan {
  readonly source: Source;
  readonly target: Target;
  readonly catalog: Catalog;
  /** The most operations that a loop may have once it is unrolled. */
  readonly loopBudget: number;
  readonly effects: ReadonlyMap<Declaration, Effects>;
  readonly output: Output;
  /** The names of the functions' copies made so far, by callee and the ways to its arguments. */
  readonly copies: Map<string, string>;
  /** Each entry point records its thread's place, so a tile need not trust its argument. */
  readonly knowsOwnIndex: boolean;
  /** A body's function, in which a bare `return` stands for its last statement. */
  readonly body?: Declaration;
  /** The members of structs that need an `@align`, with its value. */
  readonly alignments: ReadonlyMap<Declaration, number>;
  readonly arrays?: GivenArrays;
  readonly indexChecks?: IndexChecks;
  readonly carrying?: Carrying;
}

/** The way to some memory: from a variable, through members and indexes. */
export interface Path {
  /** The variable, or a pointer parameter that is passed as it is. */
  readonly root: Declaration;
  /** A pointer to the root. A module-scope variable needs none. */
  readonly pointer?: Code;
  readonly steps: readonly (string | { index: Code; type: Declaration["type"] })[];
}

/** The lowering of one module-scope declaration, or of one copy of a function. */
export interface Lowering {
  readonly plan: Plan;
  /** Where its pointer parameters and `let` pointers point. */
  readonly paths: Map<Declaration, Path>;
  /** A compiler must be able to work out by itself what is being lowered now. */
  readonly isConstant: boolean;
  readonly lower: (node: Node) => Code;
  lowerConstant(node: Node): Code;
  /** The body of `callee`, after `prologue`, where its pointer parameters have `paths`. */
  lowerCopy(callee: Declaration, paths: Map<Declaration, Path>, prologue: Code): Code;
}

/** The source of `span`, with each of `children` lowered. */
export function splice<Child extends Span>(
  span: Span,
  children: readonly Child[],
  lower: (child: Child) => Code,
): Code {
  let start = span.start;
  const pieces = children.map((child): Code => {
    const before = { start, end: child.start };
    start = child.end;
    return [before, lower(child)];
  });
  return [pieces, { start, end: span.end }];
}
