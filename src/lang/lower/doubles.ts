// A native operator on doubles is one fma if the driver cannot know its operands, which the public
// routines make sure of at one instruction each. Here only what could be known pays that.

import {
  type Declaration,
  type Expression,
  type Routine,
  walk,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import { called, type Code } from "./code.ts";
import type { Lowering } from "./lowering.ts";

const HAS_BARE_FORM = /^d(add|sub|mul)$/;

/** Variables that hold only what the driver cannot know, because all that is stored in them is so. */
const opaqueVariables = new WeakSet<Declaration>();

/** Notes the doubles among the variables of `owner` to which no pointer is taken. */
export function findOpaqueVariables({ plan: { target } }: Lowering, owner: Declaration): void {
  if (!target.fusedF64) return;
  walk(owner.body!, (node) => {
    if (node.kind === "var" && node.type === T.DOUBLE) opaqueVariables.add(node);
    // A pointer or a member would let something else in, and bare operators need no care.
    const isBare = node.kind === "assignment" &&
      [node, node.value].some(({ routine }) => routine?.name.startsWith("lw_contracted_"));
    const reached = node.kind === "unary" && node.text === "&"
      ? node.operands[0]
      : node.kind === "assignment" &&
          (isBare || node.target?.kind !== "name" ||
            (node.routine && !HAS_BARE_FORM.test(node.routine.name)))
      ? node.target
      : undefined;
    if (reached?.memory) opaqueVariables.delete(reached.memory.root);
  });
}

export const isOpaqueVariable = (variable?: Declaration): boolean => opaqueVariables.has(variable!);

function isOpaque(expression: Expression): boolean {
  const { kind, routine, declaration, isFolded } = withoutParentheses(expression);
  if (isFolded || expression.isFolded) return false;
  if (kind === "binary") return HAS_BARE_FORM.test(routine?.name ?? "");
  if (kind !== "name") return false;
  return declaration?.kind === "let"
    ? isOpaque(declaration.initial!)
    : isOpaqueVariable(declaration);
}

/** `code`, which is `expression` lowered, as a value that the driver cannot know. */
export function opaque(
  { plan: { output } }: Lowering,
  expression: Expression | undefined,
  code: Code,
): Code {
  return expression && isOpaque(expression) ? code : called(output.library("lw_opaque"), [code]);
}

/** The inverse of a constant power of two, if that is a normal number. */
function exactInverse({ value, type }: Expression): number | undefined {
  if (typeof value !== "number" || type !== T.DOUBLE) return undefined;
  const power = Math.round(Math.log2(Math.abs(value)));
  return Math.abs(power) < 1000 && Math.abs(value) === 2 ** power ? 1 / value : undefined;
}

/** A call of an operator's `routine` on `operands`, whose lowered forms are `codes`. */
export function operation(
  lowering: Lowering,
  routine: Routine,
  operands: readonly Expression[],
  codes: readonly Code[],
): Code {
  const { output, target } = lowering.plan;
  const name = routine.name.replace("lw_contracted_", "");
  // By a power of two, a native product is quicker, and in integer code a quotient.
  const isQuotient = (target.f64 ? routine.name : name) === "ddiv";
  const sides = isQuotient ? [1] : name === "dmul" && !target.f64 ? [0, 1] : [];
  const side = sides.find((k) => exactInverse(operands[k]));
  if (side !== undefined) {
    const inverse = output.literal(exactInverse(operands[side])!, T.DOUBLE, operands[side]);
    if (!target.f64) {
      const divisor = isQuotient ? codes[1] : inverse;
      return called(output.library("lw_ddiv_by_power"), [codes[1 - side], divisor]);
    }
    const factors = [opaque(lowering, operands[0], codes[0]), opaque(lowering, undefined, inverse)];
    return called(output.library("lw_dmul"), factors);
  }
  if (!HAS_BARE_FORM.test(routine.name)) return called(output.routine(routine), [...codes]);
  return called(
    output.library(`lw_${name}`),
    codes.map((code, k) => opaque(lowering, operands[k], code)),
  );
}
