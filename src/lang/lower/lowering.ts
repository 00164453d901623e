// Turns the typed tree into plain WGSL. What needs no change is copied from the source.

import { tileSizeOf } from "../check/other_builtins.ts";
import { needsZeroing } from "../faults.ts";
import { invalid, type Source, type Span } from "../source.ts";
import {
  type Assignment,
  type Block,
  builtinOf,
  calleeOf,
  childrenOf,
  type Declaration,
  type Expression,
  type If,
  isDeclaration,
  isExpression,
  type Loop,
  type Node,
  walk,
} from "../tree.ts";
import * as T from "../types.ts";
import { isBuiltin } from "../names.ts";
import { chainOf, groupsOf, splitChain, splitSwitch, unitsOf } from "./branches.ts";
import { called, type Code, mark } from "./code.ts";
import { stretchOf } from "./formulas.ts";
import type { Output } from "./output.ts";
import { callThroughCopy, keepPath, looksInner, type Paths } from "./pointers.ts";

/** What all functions of a program are lowered with. */
export interface Plan {
  readonly source: Source;
  readonly output: Output;
  readonly copies: Map<string, string>;
  readonly splitsChains: boolean;
  /** Each entry point records its thread's place, so a tile need not trust its argument. */
  readonly knowsOwnIndex: boolean;
  /** A body's function, in which a bare `return` stands for its last statement. */
  readonly body?: Declaration;
}

/** Operators that Chrome takes without parentheses inside each other. */
function groupsAlike(outer: string, inner: string, isLeft: boolean): boolean {
  const isArithmetic = (operator: string) => "+-*/%".includes(operator);
  const isShift = (operator: string) => operator === "<<" || operator === ">>";
  if (isArithmetic(outer)) return true;
  if (isShift(outer) || "&|^".includes(outer)) return !isShift(outer) && inner === outer && isLeft;
  if (outer === "&&" || outer === "||") {
    return inner === outer || !["&&", "||", "&", "|", "^"].includes(inner);
  }
  return isArithmetic(inner) || isShift(inner);
}

function hasCall(root: Node): boolean {
  let found = false;
  walk(
    root,
    (node) =>
      found ||= node.kind === "call" && !node.isConstant &&
        (!!calleeOf(node) ||
          node.operands.some(({ type }) => type.kind === "pointer" || type.isLibrary) ||
          /^(subgroup|quad)/.test(node.text)),
  );
  return found;
}

/** Lowers one module-scope declaration, or one copy of a function. */
export class Lowering {
  readonly output: Output;
  readonly copies: Map<string, string>;
  readonly paths: Paths;
  readonly #plan: Plan;
  readonly #owner?: Declaration;
  /** The `let` pointers that reach a call. */
  readonly #passed = new Set<Declaration>();
  #isConstant = false;
  #isInLoop = false;
  #hasSplit = false;

  constructor(plan: Plan, owner?: Declaration, paths: Paths = new Map()) {
    this.output = plan.output;
    this.copies = plan.copies;
    this.paths = paths;
    this.#plan = plan;
    this.#owner = owner;
    if (owner?.body) walk(owner.body, (node) => this.#notePointers(node));
  }

  #notePointers(node: Node): void {
    if (node.kind === "let") node.pointsInside = looksInner(node.initial!);
    if (node.kind !== "call" || (builtinOf(node) && isBuiltin(node.text))) return;
    for (let pointer of node.operands.filter(({ type }) => type.kind === "pointer")) {
      for (;;) {
        while (pointer.kind !== "name" && pointer.operands.length > 0) {
          pointer = pointer.operands[0];
        }
        if (pointer.declaration?.kind !== "let" || this.#passed.has(pointer.declaration)) break;
        this.#passed.add(pointer.declaration);
        pointer = pointer.declaration.initial!;
      }
    }
  }

  /** The source of `span`, with each of `children` lowered. */
  splice<Child extends Span>(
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

  /** Lowers what a compiler must be able to work out by itself. */
  constant(node: Node): Code {
    const outer = this.#isConstant;
    this.#isConstant = true;
    const code = this.lower(node);
    this.#isConstant = outer;
    return code;
  }

  readonly lower = (node: Node): Code => {
    if (isExpression(node)) return this.#expression(node);
    if (isDeclaration(node)) return this.#declaration(node);
    const { splitsChains, body, source } = this.#plan;
    if (node.kind === "assignment" && node.routine) {
      return [this.#compound(node), this.#isSimple(node) ? ";" : ""];
    }
    if (node.kind === "loop") return this.#loop(node);
    if (node.kind === "block" || node.kind === "continuing") return this.#block(node);
    if (
      node.kind === "return" && body && this.#owner === body && body.typeName &&
      source.isOwn(node.start)
    ) {
      return [mark(node), { copy: this.lower(body.body!.body.at(-1)!) }];
    }
    if (splitsChains && node.kind === "if" && groupsOf(chainOf([node])).length > 1) {
      return this.#split([node]);
    }
    if (
      splitsChains && node.kind === "switch" && groupsOf(node.clauses).length > 1 &&
      node.clauses.some(({ isDefault }) => isDefault)
    ) {
      this.#hasSplit = true;
      return splitSwitch(
        node,
        this.output.freshName("open"),
        (each) =>
          each === node.selector || !isExpression(each) ? this.lower(each) : this.constant(each),
      );
    }
    const isConstant = (child: Node) =>
      node.kind === "assert" || (node.kind === "clause" && isExpression(child));
    return this.splice(
      node,
      childrenOf(node),
      (child) => isConstant(child) ? this.constant(child) : this.lower(child),
    );
  };

  #split(statements: readonly If[]): Code {
    this.#hasSplit = true;
    return splitChain(chainOf(statements), this.output.freshName("open"), this.lower);
  }

  #block(block: Block): Code {
    if (!this.#plan.splitsChains) return this.splice(block, block.body, this.lower);
    const units = unitsOf(block.body).map((unit) => ({
      unit,
      start: unit[0].start,
      end: unit.at(-1)!.end,
    }));
    return this.splice(
      block,
      units,
      ({ unit }) => unit.length > 1 ? this.#split(unit as If[]) : this.lower(unit[0]),
    );
  }

  /** The body of the function being lowered, with `prologue` at its start. */
  functionBody(prologue: Code): Code {
    const { body, typeName, type } = this.#owner!;
    const inside = this.#block({ ...body!, start: body!.start + 1, end: body!.end - 1 });
    // A chain that always returned is no longer seen to, once it is split.
    const needsEnd = this.#hasSplit && typeName && body!.body.at(-1)!.kind !== "return";
    const epilogue = needsEnd ? ` return ${this.output.type(type, typeName)}(); ` : "";
    return [{ start: body!.start, end: body!.start + 1 }, prologue, inside, epilogue, {
      start: body!.end - 1,
      end: body!.end,
    }];
  }

  lowerCopy(callee: Declaration, paths: Paths, prologue: Code): Code {
    return new Lowering(this.#plan, callee, paths).functionBody(prologue);
  }

  #declaration(declaration: Declaration): Code {
    const { kind, initial, typeName, isGlobal, type } = declaration;
    if (kind === "const" && initial!.isWide && T.isUntyped(type)) {
      // Every use is folded, and a compiler would refuse the number.
      return [mark(declaration), `const ${declaration.name} = 0;`];
    }
    const kept = this.#passed.has(declaration) && keepPath(this, declaration);
    if (kept) return kept;
    const isConstant = (child: Node) => child !== initial || isGlobal || kind === "const";
    const children = childrenOf(declaration);
    const lower = (child: Node) => isConstant(child) ? this.constant(child) : this.lower(child);
    if (!needsZeroing(declaration, this.#isInLoop)) {
      return this.splice(declaration, children, lower);
    }
    const head = this.splice({ start: declaration.start, end: typeName!.end }, children, lower);
    return [head, " = ", this.constant(typeName!), "();"];
  }

  /** Whether `statement` is lowered to one that the head of a `for` can hold. */
  #isSimple(statement?: Node): boolean {
    if (statement?.kind === "assignment") return !statement.routine || !hasCall(statement.target!);
    return !this.#passed.has(statement as Declaration);
  }

  /** `a += b` on a library type, without its semicolon. The target is worked out once. */
  #compound(assignment: Assignment): Code {
    const { target, value } = assignment;
    const routine = this.output.routine(assignment.routine!);
    if (this.#isSimple(assignment)) {
      return [
        this.lower(target!),
        " = ",
        called(routine, [this.lower(target!), this.lower(value)]),
      ];
    }
    const pointer = this.output.freshName("target");
    const update = [`*${pointer} = `, called(routine, [`*${pointer}`, this.lower(value)])];
    return [`{ let ${pointer} = &(`, this.lower(target!), "); ", update, "; }"];
  }

  /** A loop's update, without a semicolon. */
  #update(update: Node): Code {
    return update.kind === "assignment" && update.routine
      ? this.#compound(update)
      : this.lower(update);
  }

  #loop(loop: Loop): Code {
    const { init, condition, update, body } = loop;
    const outer = this.#isInLoop;
    const inLoop = (node: Node): Code => {
      this.#isInLoop = outer || node !== init;
      const code = node === update ? this.#update(node) : this.lower(node);
      this.#isInLoop = outer;
      return code;
    };
    if (this.#isSimple(init) && this.#isSimple(update)) {
      return this.splice(loop, childrenOf(loop), inLoop);
    }
    return [
      ["{ ", init ? inLoop(init) : "", " loop { "],
      condition ? ["if (!(", inLoop(condition), ")) { break; } "] : "",
      inLoop(body),
      update ? [" continuing { ", inLoop(update), this.#isSimple(update) ? ";" : "", " }"] : "",
      " } }",
    ];
  }

  #expression(expression: Expression): Code {
    const { kind, operands, routine, value, type, text } = expression;
    if (
      expression.isFolded || (expression.isWide && T.isUntyped(type)) ||
      (routine && this.#isConstant)
    ) {
      if (value === undefined) {
        invalid(
          expression,
          "this is not known before the run, as a constant must be; use let, in a function",
        );
      }
      if (typeof value === "bigint" && T.isUntyped(type) && value !== BigInt.asIntN(64, value)) {
        invalid(expression, "only a ulonglong holds this number; write ulonglong(...)");
      }
      return [mark(expression), this.output.literal(value, type, expression)];
    }
    if (kind === "call") return this.#call(expression);
    if (routine) {
      const call = stretchOf(expression, () => this.output.freshName("formula")) ??
        { routine, operands };
      return [
        mark(expression),
        called(this.output.routine(call.routine), call.operands.map(this.#argument)),
      ];
    }
    if (kind === "name") {
      if (expression.isLibrary) return [mark(expression), this.output.library(text)];
      const { declaration } = expression;
      if (declaration && declaration.name !== text) return [mark(expression), declaration.name];
      return this.splice(expression, operands, (operand) => this.constant(operand));
    }
    // A constant index into a library vector has become its member.
    if (kind === "member" && this.#plan.source.text[expression.end - 1] === "]") {
      return [this.lower(operands[0]), `.${text}`];
    }
    return this.splice(expression, operands, (operand) => {
      const isLoose = kind === "binary" && operand.kind === "binary" && !operand.routine &&
        !groupsAlike(text, operand.text, operand === operands[0]);
      return isLoose ? ["(", this.lower(operand), ")"] : this.lower(operand);
    });
  }

  /** An operand that becomes an argument needs no parentheses, and would only nest deeper. */
  readonly #argument = (operand: Expression): Code => {
    while (operand.kind === "parentheses" && !operand.isFolded) operand = operand.operands[0];
    return this.lower(operand);
  };

  #call(call: Expression): Code {
    const { callee, operands, routine, type } = call;
    const isOwnOrUnknown = !!calleeOf(call) ||
      (!routine && callee?.type === T.UNKNOWN && !isBuiltin(call.text));
    const copy = (isOwnOrUnknown || routine) && callThroughCopy(this, call);
    if (copy) return copy;
    const name = routine
      ? this.output.routine(routine)
      : callee!.end === call.end
      ? callee!.declaration!.name
      : undefined;
    const makesTile = tileSizeOf(type) && operands.length === 1 && operands[0].type === T.U32 &&
      !calleeOf(call);
    const lower = (operand: Expression): Code =>
      makesTile && this.#plan.knowsOwnIndex && operand !== callee
        ? called(this.output.library("lw_own_index"), [this.lower(operand)])
        : this.lower(operand);
    if (name && (name !== callee?.text || callee.operands.length > 0)) {
      return [mark(call), called(name, operands.map(lower))];
    }
    return this.splice(
      call,
      [callee!, ...operands],
      (child) => name && child === callee ? { start: child.start, end: child.end } : lower(child),
    );
  }
}
