import { needsZeroing } from "../faults.ts";
import {
  type Assignment,
  type Block,
  calleeOf,
  childrenOf,
  type Declaration,
  type Expression,
  type If,
  isDeclaration,
  isExpression,
  type Loop,
  type Node,
  type Switch,
  walk,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import { chainOf, groupsOf, splitChain, splitSwitch, unitsOf } from "./branches.ts";
import { called, type Code, mark } from "./code.ts";
import { findOpaqueVariables, isOpaqueVariable, opaque, operation } from "./doubles.ts";
import { lowerIndex, lowerViewStore, viewOfElement } from "./elements.ts";
import { lowerExpression } from "./expressions.ts";
import { type Lowering, type Path, type Plan, splice } from "./lowering.ts";
import { keepPath, passedPointers } from "./pointers.ts";
import { unrolled } from "./unrolling.ts";

/** Whether working out `root` twice could differ from doing it once. */
function mayHaveEffects(root: Node): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= node.kind === "call" && (!!calleeOf(node) || /^(subgroup|quad)/.test(node.text) ||
      node.operands.some(({ type }) => type.kind === "pointer" || type.isLibrary));
  });
  return found;
}

export class StatementLowering implements Lowering {
  readonly paths: Map<Declaration, Path>;
  isConstant = false;
  readonly plan: Plan;
  readonly #owner?: Declaration;
  readonly #passed: ReadonlySet<Node>;
  #isInLoop = false;
  #hasSplit = false;

  constructor(plan: Plan, owner?: Declaration, paths: Map<Declaration, Path> = new Map()) {
    this.paths = paths;
    this.plan = plan;
    this.#owner = owner;
    this.#passed = owner?.body ? passedPointers(owner.body) : new Set();
    if (owner?.body) findOpaqueVariables(this, owner);
  }

  lowerConstant(node: Node): Code {
    const outer = this.isConstant;
    this.isConstant = true;
    const code = this.lower(node);
    this.isConstant = outer;
    return code;
  }

  lowerCopy(callee: Declaration, paths: Map<Declaration, Path>, prologue: Code): Code {
    return new StatementLowering(this.plan, callee, paths).functionBody(prologue);
  }

  readonly lower = (node: Node): Code => {
    if (isExpression(node)) return lowerExpression(this, node);
    if (isDeclaration(node)) return this.#declaration(node);
    if (this.#isRewritten(node)) {
      return [this.#rewritten(node), this.#isSimple(node) ? ";" : ""];
    }
    if (node.kind === "assignment" && isOpaqueVariable(node.target?.memory?.root)) {
      return splice(node, [node.value], (value) => opaque(this, value, this.lower(value)));
    }
    if (node.kind === "loop") return this.#loop(node);
    if (node.kind === "block" || node.kind === "continuing") return this.#block(node);
    const { target, body, source } = this.plan;
    if (
      node.kind === "return" && body?.typeName && this.#owner === body && source.isOwn(node.start)
    ) {
      return [mark(node), { copy: this.lower(body.body!.body.at(-1)!) }];
    }
    const split = target.software && (node.kind === "if" || node.kind === "switch") &&
      this.#split([node]);
    const isConstant = (child: Node) =>
      node.kind === "assert" || (node.kind === "clause" && isExpression(child));
    return split ||
      splice(
        node,
        childrenOf(node),
        (child) => isConstant(child) ? this.lowerConstant(child) : this.lower(child),
      );
  };

  /** The body of the function being lowered, with `prologue` at its start. */
  functionBody(prologue: Code): Code {
    const { body, typeName } = this.#owner!;
    const { start, end, body: statements } = body!;
    const inside = this.#block({ ...body!, start: start + 1, end: end - 1 });
    // Compilers do not see that a split chain always returns, nor Deno's that an endless loop does.
    const last = statements.at(-1)?.kind;
    const needsEnd = typeName && (this.#hasSplit ? last !== "return" : last === "loop");
    const epilogue = needsEnd ? [" return ", this.lowerConstant(typeName), "(); "] : "";
    return [{ start, end: start + 1 }, prologue, inside, epilogue, { start: end - 1, end }];
  }

  /** A switch, or `if` statements that make one chain, in groups if it is long. */
  #split(statements: readonly (If | Switch)[]): Code | undefined {
    const [first] = statements;
    const links = first.kind === "switch" ? first.clauses : chainOf(statements as If[]);
    if (groupsOf<unknown>(links).length < 2) return undefined;
    this.#hasSplit = true;
    const flag = this.plan.output.freshName("open");
    return first.kind === "switch"
      ? splitSwitch(this, first, flag)
      : splitChain(this, chainOf(statements as If[]), flag);
  }

  #block(block: Block): Code {
    if (!this.plan.target.software) return splice(block, block.body, this.lower);
    const units = unitsOf(block.body).map((unit) => ({
      unit,
      start: unit[0].start,
      end: unit.at(-1)!.end,
    }));
    return splice(
      block,
      units,
      ({ unit }) => unit.length > 1 ? this.#split(unit as If[])! : this.lower(unit[0]),
    );
  }

  #declaration(declaration: Declaration): Code {
    const { kind, initial, typeName, isGlobal, type } = declaration;
    if (kind === "const" && initial?.isWide && T.isUntyped(type)) {
      // Every use is folded, and a compiler would refuse the number.
      return [mark(declaration), `const ${declaration.name} = 0;`];
    }
    const kept = this.#passed.has(declaration) && keepPath(this, declaration);
    if (kept) return kept;
    if (isOpaqueVariable(declaration)) {
      const value = initial ? this.lower(initial) : [this.lowerConstant(typeName!), "()"];
      return [mark(declaration), `var ${declaration.name} = `, opaque(this, initial, value), ";"];
    }
    const children = childrenOf(declaration);
    const lower = (child: Node) =>
      child !== initial || isGlobal || kind === "const"
        ? this.lowerConstant(child)
        : this.lower(child);
    const alignment = this.plan.alignments.get(declaration);
    if (alignment) {
      return [mark(declaration), `@align(${alignment}) `, splice(declaration, children, lower)];
    }
    if (!needsZeroing(declaration, this.#isInLoop)) return splice(declaration, children, lower);
    const head = splice({ start: declaration.start, end: typeName!.end }, children, lower);
    return [head, " = ", this.lowerConstant(typeName!), "();"];
  }

  /** Whether `statement` is lowered to one that the head of a `for` can hold. */
  #isSimple(statement?: Node): boolean {
    if (statement?.kind === "assignment") {
      if (viewOfElement(this, statement.target)) return statement.operator === "=";
      return !statement.routine || !mayHaveEffects(statement.target!);
    }
    return !this.#passed.has(statement!);
  }

  #isRewritten(node: Node): node is Assignment & { target: Expression } {
    return node.kind === "assignment" && !!(node.routine ?? viewOfElement(this, node.target));
  }

  /** A store in a view, or `a += b` on a library type, without its semicolon. `a` is worked out once. */
  #rewritten(assignment: Assignment): Code {
    const view = viewOfElement(this, assignment.target);
    if (view) return lowerViewStore(this, assignment, view);
    const { output } = this.plan;
    const routine = output.routine(assignment.routine!);
    const [target, value] = [this.lower(assignment.target!), this.lower(assignment.value)];
    if (this.#isSimple(assignment)) {
      const operands = [assignment.target!, assignment.value];
      return [target, " = ", operation(this, assignment.routine!, operands, [target, value])];
    }
    const [prologue, place] = this.#pinned(withoutParentheses(assignment.target!), target);
    return ["{ ", prologue, ` ${place} = `, called(routine, [place, value]), "; }"];
  }

  /** Statements that work out where `target` is, and then a name for it. `code` is it, lowered. */
  #pinned(target: Expression, code: Code): [Code, string] {
    const pointer = this.plan.output.freshName("target");
    const [base, index] = target.operands;
    const isPointer = base?.type.kind === "pointer";
    const whole = isPointer ? base.type.element : base?.type;
    // A component of one of WGSL's own vectors has no address.
    if (target.kind === "unary" || whole?.kind !== "vector" || T.isLibraryNumber(whole)) {
      return [[`let ${pointer} = &(`, code, ");"], `*${pointer}`];
    }
    const vector = [`let ${pointer} = ${isPointer ? "" : "&"}(`, this.lower(base), ");"];
    if (!index) return [vector, `(*${pointer}).${target.text}`];
    const at = `${pointer}_index`;
    return [[vector, ` let ${at} = `, lowerIndex(this, target), ";"], `(*${pointer})[${at}]`];
  }

  #loop(loop: Loop): Code {
    const outer = this.#isInLoop;
    const init = loop.init ? this.lower(loop.init) : "";
    this.#isInLoop = true;
    const condition = loop.condition ? this.lower(loop.condition) : "";
    const update = !loop.update
      ? ""
      : this.#isRewritten(loop.update)
      ? this.#rewritten(loop.update)
      : this.lower(loop.update);
    const body = this.lower(loop.body);
    this.#isInLoop = outer;

    const isSimple = this.#isSimple(loop.update);
    if (!isSimple || !this.#isSimple(loop.init)) {
      const test = condition && ["if (!(", condition, ")) { break; } "];
      return [
        "{ ",
        init,
        " loop { ",
        test,
        body,
        update && [" continuing { ", update, isSimple ? "; }" : " }"],
        " } }",
      ];
    }
    const codes = new Map<Node | undefined, Code>([[loop.init, init], [loop.condition, condition], [
      loop.update,
      update,
    ], [loop.body, body]]);
    return unrolled(this, loop, { init, condition, update, body }) ??
      splice(loop, childrenOf(loop), (child) => codes.get(child)!);
  }
}
