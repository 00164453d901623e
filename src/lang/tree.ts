// The tree that every pass shares. The parser makes it, and the binder and checker annotate it.

import type { Span } from "./source.ts";
import type { Type } from "./types.ts";
import type { Value } from "./values.ts";

/** A library function. One that is made on demand brings its own `definition`. */
export interface Routine {
  readonly name: string;
  readonly params: readonly Type[];
  readonly result: Type;
  readonly definition?: string;
  /** The routines that the definition calls, where some may be made on demand too. */
  readonly needs?: readonly Routine[];
}

/** The memory that a reference or pointer denotes. */
export interface Memory {
  /** A variable, or a pointer parameter. */
  readonly root: Declaration;
  readonly space: string;
  readonly isWritable: boolean;
}

/**
 * | kind | `text` | `operands` |
 * | --- | --- | --- |
 * | literal | itself | |
 * | name | the name, of a value, type or function | its template list |
 * | parentheses | | what is inside |
 * | index | | the base and the index |
 * | member | the member | the base |
 * | unary, binary | the operator | its operands |
 * | call | the callee's name | the arguments |
 */
export interface Expression extends Span {
  kind: "literal" | "name" | "parentheses" | "index" | "member" | "unary" | "binary" | "call";
  text: string;
  operands: Expression[];
  callee?: Expression;
  /** What a name is bound to, if the program declares it. */
  declaration?: Declaration;
  /** A name stands for the library's declaration. */
  isLibrary?: boolean;
  /** A name stands for what its declaration points to. */
  isReference?: boolean;
  type: Type;
  /** It is a constant expression. Its `value` is known, unless only the compiler can work it out. */
  isConstant?: boolean;
  value?: Value;
  /** For an untyped expression with no value: types it with this scalar, if it can take that. */
  settle?: (scalar: Type) => boolean;
  memory?: Memory;
  /** It is lowered to a call of this routine on its operands. */
  routine?: Routine;
  /** It is lowered to its value. */
  isFolded?: boolean;
  /** An integer in it is past 2^63, which compilers do not read. */
  isWide?: boolean;
}

export interface Attribute extends Span {
  readonly name: string;
  readonly operands: Expression[];
  /** The built-in value that a `@builtin` names. */
  readonly word?: string;
}

export interface Declaration extends Span {
  readonly kind:
    | ("var" | "let" | "const" | "override" | "param")
    | ("fn" | "struct" | "member" | "alias");
  readonly name: string;
  readonly nameSpan: Span;
  readonly attributes: Attribute[];
  /** The type as written; a function's result. */
  readonly typeName?: Expression;
  readonly initial?: Expression;
  /** A variable's address space and access mode, as written. */
  readonly template: string[];
  /** A function's parameters, or a struct's members. */
  readonly fields: Declaration[];
  readonly body?: Block;
  isGlobal?: boolean;
  /** The module-scope declarations that a module-scope one mentions, once for each mention. */
  uses: Declaration[];
  type: Type;
  value?: Value;
  /** Where a variable lives, or a pointer points. */
  memory?: Memory;
  /** A `let` is a pointer to a member or an element. */
  pointsInside?: boolean;
}

export interface Block extends Span {
  readonly kind: "block" | "continuing";
  readonly body: Statement[];
}

export interface If extends Span {
  readonly kind: "if";
  readonly condition: Expression;
  readonly body: Block;
  readonly otherwise?: If | Block;
}

/** `for`, `while` and `loop`. A `loop`'s continuing block is the last statement of its body. */
export interface Loop extends Span {
  readonly kind: "loop";
  readonly init?: Statement;
  readonly condition?: Expression;
  readonly update?: Statement;
  readonly body: Block;
}

export interface Clause extends Span {
  readonly kind: "clause";
  readonly selectors: Expression[];
  readonly isDefault: boolean;
  readonly body: Block;
}

export interface Switch extends Span {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly clauses: Clause[];
}

/** Any assignment. `_ = x` has no target, and `k++` has the value 1. */
export interface Assignment extends Span {
  readonly kind: "assignment";
  readonly target?: Expression;
  readonly operator: string;
  readonly value: Expression;
  /** What combines the old and the new value, if that is a library function. */
  routine?: Routine;
}

/** A statement of at most one expression. That of a `break` is its condition. */
export interface Simple extends Span {
  readonly kind: "return" | "break" | "continue" | "discard" | "evaluate" | "assert";
  readonly value?: Expression;
}

export type Statement = Block | If | Loop | Switch | Assignment | Simple | Declaration;
export type Node = Statement | Clause | Expression;

export interface Tree {
  readonly statements: (Declaration | Simple)[];
  /** Diagnostic rules that the source turns off or down, anywhere. */
  readonly silenced: ReadonlySet<string>;
  /** The source, with spaces in place of its comments. */
  readonly bareText: string;
}

export const isExpression = (node: Node): node is Expression =>
  (node as Expression).operands !== undefined;
export const isDeclaration = (node: Node): node is Declaration =>
  (node as Declaration).nameSpan !== undefined;

export function attributeOf({ attributes }: Declaration, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

function slotsOf(node: Node): (Node | undefined)[] {
  if (isExpression(node)) return node.callee ? [node.callee, ...node.operands] : node.operands;
  if (isDeclaration(node)) {
    const attributes = node.attributes.flatMap(({ operands }) => operands);
    return [...attributes, ...node.fields, node.typeName, node.initial, node.body];
  }
  switch (node.kind) {
    case "block":
    case "continuing":
      return node.body;
    case "if":
      return [node.condition, node.body, node.otherwise];
    case "loop":
      return [node.init, node.condition, node.update, node.body];
    case "switch":
      return [node.selector, ...node.clauses];
    case "clause":
      return [...node.selectors, node.body];
    case "assignment":
      return [node.target, node.value];
    default:
      return [node.value];
  }
}

/** A node's children, in the order of the source. */
export function childrenOf(node: Node): Node[] {
  return isExpression(node)
    ? slotsOf(node) as Node[]
    : slotsOf(node).filter((child) => child !== undefined);
}

function walkExpression(root: Expression, visit: (node: Node) => void): void {
  visit(root);
  if (root.callee) walkExpression(root.callee, visit);
  for (let k = 0; k < root.operands.length; k++) walkExpression(root.operands[k], visit);
}

/** Calls `visit` on `root` and all below it, parents first. */
export function walk(root: Node, visit: (node: Node) => void): void {
  if (isExpression(root)) return walkExpression(root, visit);
  visit(root);
  for (const child of slotsOf(root)) if (child) walk(child, visit);
}

export function withoutParentheses(expression: Expression): Expression {
  while (expression.kind === "parentheses") expression = expression.operands[0];
  return expression;
}

/** The user's function that `node` calls, if it is such a call. */
export function calleeOf(node: Node): Declaration | undefined {
  const declaration = node.kind === "call" ? node.callee?.declaration : undefined;
  return declaration?.kind === "fn" ? declaration : undefined;
}

/** The name of the WGSL builtin that `node` calls, if it is such a call. */
export function builtinOf(node: Node): string | undefined {
  return node.kind === "call" && !node.routine && !node.callee?.declaration ? node.text : undefined;
}
