// Compilers guard every loop with a counter of their own, which keeps a GPU's driver from unrolling
// it. A short loop then spends up to half its time on its own steps, so it is unrolled here.

import { effectsOf } from "../analyse/effects.ts";
import { BREAK, CONTINUE, exitsOf, NEXT } from "../analyse/exits.ts";
import {
  calleeOf,
  type Declaration,
  type Expression,
  type Loop,
  type Node,
  walk,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import type { Code } from "./code.ts";
import type { Lowering } from "./lowering.ts";

/** The passes that one pass of the unrolled loop makes, and the most operations that each may have. */
const FACTORS = [[8, 60], [4, 400], [2, 800]];

/** About the instructions in a library call, and in an operator on doubles without native ones. */
const ROUTINE_WEIGHT = 40;
const EMULATED_WEIGHT = 80;

const weights = new WeakMap<Node, number>();

/** About the operations in `root`. One with a loop inside gains nothing, and weighs Infinity. */
function weightOf(lowering: Lowering, root: Node): number {
  if (weights.has(root)) return weights.get(root)!;
  let weight = 0;
  walk(root, (node) => {
    const callee = calleeOf(node);
    if (callee) weight += weightOf(lowering, callee.body!);
    else if (node.kind === "loop") weight = Infinity;
    else if ("routine" in node && node.routine) {
      const { params, result } = node.routine;
      const isEmulated = !lowering.plan.target.f64 &&
        [...params, result].some((type) => T.scalarOf(type) === T.DOUBLE);
      const each = node.kind === "call" ? ROUTINE_WEIGHT : 1;
      weight += (result.count ?? 1) * (isEmulated ? EMULATED_WEIGHT * Math.sqrt(each) : each);
    } else if (/^(binary|unary|index|call|assignment)$/.test(node.kind)) weight++;
  });
  weights.set(root, weight);
  return weight;
}

/** Whether `expression` reads no memory and calls nothing of the user's. */
function isFixed(expression: Expression): boolean {
  return !expression.memory && !calleeOf(expression) &&
    (expression.kind !== "call" || /^[iu]32$/.test(expression.text)) &&
    expression.operands.every(isFixed);
}

/** For a loop that takes a counter up by one to a fixed bound, and always to its end: those two. */
function countOf(
  { plan: { effects } }: Lowering,
  { condition, update, body }: Loop,
): [Declaration, Expression] | undefined {
  if (!condition || update?.kind !== "assignment" || exitsOf(body) & (BREAK | CONTINUE)) {
    return undefined;
  }
  const { text, operands: [name, bound] } = withoutParentheses(condition);
  const counter = text === "<" && name.kind === "name" ? name.declaration : undefined;
  const isStep = /^\+[+=]$/.test(update.operator) && update.value.value === 1n &&
    update.target?.declaration === counter;
  if (
    !counter || !isStep || (counter.type !== T.I32 && counter.type !== T.U32) || !isFixed(bound)
  ) return undefined;
  return counter.isGlobal || effectsOf(body, effects).writes.has(counter)
    ? undefined
    : [counter, bound];
}

/** `loop`, whose parts are lowered, with several passes in each of its own, if that is faster. */
export function unrolled(
  lowering: Lowering,
  loop: Loop,
  { init, condition, update, body }: Record<"init" | "condition" | "update" | "body", Code>,
): Code | undefined {
  // A software driver's compile time grows with the code, and it gains nothing.
  const repeats = exitsOf(loop.body) & NEXT && loop.body.body.at(-1)?.kind !== "continuing";
  if (lowering.plan.target.software || !repeats) return undefined;
  const weight = [loop.condition, loop.update, loop.body].reduce(
    (sum, part) => sum + (part ? weightOf(lowering, part) : 0),
    0,
  );
  const factor = FACTORS.find(([, most]) => weight <= most)?.[0];
  if (!factor) return undefined;

  const [counter, bound] = countOf(lowering, loop) ?? [];
  if (counter && bound) {
    const hasRoom = [
      "(",
      condition,
      ") & ((",
      lowering.lower(bound),
      `) - ${counter.name} >= ${factor})`,
    ];
    const main = ["while (", hasRoom, ") { ", Array(factor).fill([body, " ", update, "; "]), "} "];
    return ["{ ", init, " ", { copy: main }, "for (; ", condition, "; ", update, ") ", body, " }"];
  }
  const again = [
    " ",
    update && [update, "; "],
    condition && ["if (!(", condition, ")) { break; } "],
    body,
  ];
  return ["for (", init || ";", " ", condition, "; ", update, ") { ", body, {
    copy: Array(factor - 1).fill(again),
  }, " }"];
}
