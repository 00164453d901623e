// Puts the library's f32 routines in place of WGSL's own, which differ between drivers.
// Arithmetic operators stay the device's.

import type { Checker } from "../check/checker.ts";
import { byComponent, conversion, generated } from "../check/routines.ts";
import { FLOAT_ROUTINES } from "../reproducible/routines.ts";
import { builtinOf, type Expression, isExpression, type Node, type Routine } from "../tree.ts";
import * as T from "../types.ts";

const ofFloats = (name: string, arity: number, expression: string): Routine =>
  generated(`lw_accurate_${name}`, Array(arity).fill(T.F32), T.F32, expression);

const COMPOSED = new Map([
  ["clamp", ofFloats("clamp", 3, "fminf(fmaxf(a0, a1), a2)")],
  ["saturate", ofFloats("saturate", 1, "fminf(fmaxf(a0, 0.0), 1.0)")],
]);

/** A conversion between f32 and a 32-bit integer, which then saturates and rounds as `cast` does. */
function conversionOf({ callee, operands }: Expression): Routine | undefined {
  if (!callee || operands.length !== 1 || callee.type.kind !== operands[0].type.kind) return;
  const [from, to] = [operands[0].type, callee.type].map(T.scalarOf);
  const isBetween = (a: T.Type, b: T.Type) => a === T.F32 && (b === T.I32 || b === T.U32);
  return isBetween(from, to) || isBetween(to, from) ? conversion(from, to) : undefined;
}

function routineOf({ library }: Checker, expression: Expression): Routine | undefined {
  const { kind, text, operands: [first] } = expression;
  if (!first || !T.isScalarOrVector(first.type) || T.scalarOf(first.type) !== T.F32) return;
  if (kind !== "binary" && !builtinOf(expression)) return;
  // The library's frexp and modf give other shapes than WGSL's.
  if (expression.type.kind === "struct") return;
  return COMPOSED.get(text) ?? library.routine(FLOAT_ROUTINES.get(text) ?? `${text}f`);
}

export function makeAccurate(checker: Checker, node: Node): void {
  if (node.kind === "assignment" && node.operator === "%=" && node.target?.type === T.F32) {
    node.routine = checker.library.routine("fmodf");
  }
  if (!isExpression(node) || node.routine || node.isConstant) return;
  const routine = conversionOf(node) ?? routineOf(checker, node);
  if (routine) node.routine = byComponent(routine, node.operands.map(({ type }) => type));
}
