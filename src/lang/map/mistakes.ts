// Mistakes that a kernel leaves to the compiler. `map` does not wait for that, so it finds them itself.

import { COLLECTIVE, needsWorkgroup } from "../analyse/effects.ts";
import type { Checker } from "../check/checker.ts";
import { invalid } from "../source.ts";
import { builtinOf, type Expression, isExpression, type Node } from "../tree.ts";
import * as T from "../types.ts";

const FOR_PIXELS = /^(dpd[xy]|fwidth|texture)/;

function needsOtherThreads({ catalog }: Checker, call: Expression): boolean {
  if (call.routine) return needsWorkgroup(catalog, call.routine);
  const name = builtinOf(call) ?? "";
  return COLLECTIVE.test(name) || FOR_PIXELS.test(name);
}

/** Checks the right side of an operator on 32-bit integers, where it is a constant. */
function checkConstant(operator: string, left: Expression, right: Expression): void {
  const { value } = right;
  if (typeof value !== "bigint" || ![T.I32, T.U32].includes(T.scalarOf(left.type))) return;
  if ((operator === "<<" || operator === ">>") && value >= 32n) {
    invalid(right, `a shift of ${left.type.name} must be below 32`);
  }
  if ((operator === "/" || operator === "%") && value === 0n) invalid(right, "this divides by 0");
}

export function checkForMistakes(checker: Checker, node: Node): void {
  if (node.kind === "discard") invalid(node, "map gives a value for every element; write select");
  if (node.kind === "assignment" && node.target) {
    checkConstant(node.operator.slice(0, -1), node.target, node.value);
  }
  if (!isExpression(node)) return;
  if (node.kind === "binary") checkConstant(node.text, node.operands[0], node.operands[1]);
  if (T.isAnyNumber(node.type)) {
    checker.doubt(node, `the type of this is not known; write f32(${checker.quote(node)})`);
  }
  if (needsOtherThreads(checker, node)) {
    invalid(node, `map works on each element alone; call ${node.text} in a kernel or a shader`);
  }
}
