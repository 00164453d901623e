// Compilers guard every loop with a counter of their own, which keeps a GPU's driver from unrolling
// it. A short loop then spends up to half its time on its own steps, so it is unrolled here.

import { effectsOf } from "../analyse/effects.ts";
import { BREAK, CONTINUE, exitsOf, NEXT } from "../analyse/exits.ts";
import { sizeOf } from "../analyse/size.ts";
import {
  calleeOf,
  type Declaration,
  type Expression,
  isExpression,
  type Loop,
  walk,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import type { Code } from "./code.ts";
import type { Lowering } from "./lowering.ts";

/** The most operations that unrolling gives one loop, and all of a program's, which must compile quickly. */
const LOOP_BUDGET = 3200;
const PROGRAM_BUDGET = 12800;

/** The passes that one pass may make. A loop that tests after each gains less from many. */
const FACTORS = [16, 8, 4, 2];
const MOST_TESTED_PASSES = 8;
/** The longest local array that may fit in registers, as it can only if no loop indexes it. */
const MOST_IN_REGISTERS = 64;

/** The budget of each loop in a program. Among `ordered`, callees come first. */
export function loopBudgetOf(ordered: readonly Declaration[]): number {
  const loops = new Map<Declaration, number>();
  let most = 1;
  for (const each of ordered.filter(({ body }) => body)) {
    let count = each.uses.reduce((sum, used) => sum + (loops.get(used) ?? 0), 0);
    walk(each.body!, (node) => count += Number(node.kind === "loop"));
    loops.set(each, count);
    most = Math.max(most, count);
  }
  return Math.min(LOOP_BUDGET, PROGRAM_BUDGET / most);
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

/** How many passes a counted loop makes, if that is known and it walks along a short local array. */
function passesOverLocal({ init, body }: Loop, counter: Declaration, bound: Expression): number {
  const start = init === counter ? counter.initial?.value : undefined;
  if (typeof start !== "bigint" || typeof bound.value !== "bigint") return 0;
  let isOverLocal = false;
  walk(body, (node) => {
    if (!isExpression(node) || node.kind !== "index") return;
    const [{ memory, type }, index] = node.operands;
    if (memory?.space !== "function" || !(type.count! <= MOST_IN_REGISTERS)) return;
    walk(index, (part) => isOverLocal ||= isExpression(part) && part.declaration === counter);
  });
  const passes = Number(bound.value - start);
  return isOverLocal && passes <= MOST_IN_REGISTERS ? passes : 0;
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
    (sum, part) => sum + (part ? sizeOf(lowering.plan.catalog, part) : 0),
    0,
  );
  const [counter, bound] = countOf(lowering, loop) ?? [];
  const passes = counter && bound ? passesOverLocal(loop, counter, bound) : 0;
  if (passes > 1 && passes * weight <= 2 * lowering.plan.loopBudget) {
    const earlier = Array(passes - 1).fill([body, " ", update, "; "]);
    return ["{ ", init, " ", { copy: earlier }, body, " }"];
  }
  const most = bound ? Number(bound.value ?? Infinity) : MOST_TESTED_PASSES;
  const factor = FACTORS.find((each) => each <= most && each * weight <= lowering.plan.loopBudget);
  if (!factor) return undefined;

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
