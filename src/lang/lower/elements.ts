// Uses of elements that need code of their own: those of views, and indexes that are checked.

import { givenAs, referentOf, type View } from "../check/views.ts";
import { type Assignment, builtinOf, type Expression, withoutParentheses } from "../tree.ts";
import * as T from "../types.ts";
import { called, type Code, mark } from "./code.ts";
import type { Lowering } from "./lowering.ts";

/** Checks indexes as the shader runs. */
export interface IndexChecks {
  /** The frame's function of an index, a length and a site's number, all `u32`. It gives the index. */
  readonly name: string;
  /** Filled in by the lowering: each checked access, with its number. */
  readonly sites: Map<Expression, number>;
}

function lengthOf(lowering: Lowering, base: Expression): Code | undefined {
  const isPointer = base.type.kind === "pointer";
  const { count } = isPointer ? base.type.element! : base.type;
  if (count !== undefined) return `${count}u`;
  const root = base.memory?.root;
  if (root?.memory?.space !== "storage") return undefined;
  return givenAs(lowering.plan.arrays, root)?.length ?? `arrayLength(${root.name})`;
}

/** The index of `access`, checked if the program's are. */
export function lowerIndex(lowering: Lowering, access: Expression): Code {
  const [base, index] = access.operands;
  const { indexChecks } = lowering.plan;
  const code = lowering.lower(index);
  // A compiler checks a constant index into what has a constant size.
  const isKnown = lowering.isConstant || (index.isConstant && base.type.count !== undefined);
  const length = indexChecks && !isKnown && lengthOf(lowering, base);
  if (!length) return code;
  const { name, sites } = indexChecks;
  if (!sites.has(access)) sites.set(access, sites.size);
  const checked = called(name, [called("u32", [code]), length, `${sites.get(access)}u`]);
  return index.type === T.I32 ? called("i32", [checked]) : checked;
}

/** The view that `expression` is one whole element of, if it is. */
export function viewOfElement({ plan }: Lowering, expression?: Expression): View | undefined {
  const element = plan.arrays && expression && withoutParentheses(expression);
  if (element?.kind !== "index") return undefined;
  return givenAs(plan.arrays, withoutParentheses(element.operands[0]).declaration)?.view;
}

const wordIndex = (lowering: Lowering, element: Expression): Code =>
  called("u32", [lowerIndex(lowering, withoutParentheses(element))]);

/** `expression`, if it uses a view directly. */
export function lowerViewUse(lowering: Lowering, expression: Expression): Code | undefined {
  const { kind, declaration, operands: [first, ...rest] } = expression;
  const { arrays } = lowering.plan;
  if (kind === "name") {
    const view = givenAs(arrays, declaration)?.view;
    return view && [mark(expression), `${view.stem}whole()`];
  }
  if (kind === "index") {
    const view = viewOfElement(lowering, expression);
    return view &&
      [mark(expression), called(`${view.stem}load`, [wordIndex(lowering, expression)])];
  }
  const name = builtinOf(expression);
  const referent = name ? referentOf(first) : undefined;
  if (name === "arrayLength") {
    const length = givenAs(arrays, referent?.declaration)?.length;
    return length && [mark(expression), length];
  }
  const view = viewOfElement(lowering, referent);
  return view && [
    mark(expression),
    called(view.stem + name, [wordIndex(lowering, referent!), ...rest.map(lowering.lower)]),
  ];
}

/** An assignment to an element of `view`: a call without its semicolon, or a block if compound. */
export function lowerViewStore(lowering: Lowering, assignment: Assignment, { stem }: View): Code {
  const { target, operator, value, routine } = assignment;
  const index = wordIndex(lowering, target!);
  if (operator === "=") {
    return [mark(assignment), called(`${stem}store`, [index, lowering.lower(value)])];
  }
  const at = lowering.plan.output.freshName("at");
  const operand = /^(\+\+|--)$/.test(operator) ? "1" : lowering.lower(value);
  const combined = routine
    ? called(lowering.plan.output.routine(routine), [`${stem}load(${at})`, operand])
    : [`${stem}load(${at}) ${operator.slice(0, -1)} (`, operand, ")"];
  return [
    mark(assignment),
    `{ let ${at} = `,
    index,
    "; ",
    called(`${stem}store`, [at, combined]),
    "; }",
  ];
}
