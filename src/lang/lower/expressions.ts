import { tileSizeOf } from "../check/other_builtins.ts";
import { isBuiltin } from "../names.ts";
import { invalid } from "../source.ts";
import { calleeOf, type Expression } from "../tree.ts";
import * as T from "../types.ts";
import { everyScalar } from "../values.ts";
import { called, type Code, mark } from "./code.ts";
import { operation } from "./doubles.ts";
import { lowerIndex, lowerViewUse } from "./elements.ts";
import { stretchOf } from "./formulas.ts";
import { type Lowering, splice } from "./lowering.ts";
import { callThroughCopy } from "./pointers.ts";

/** Whether Chrome takes the operator `inner` as an operand of `outer` without parentheses. */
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

/** The divisor, if the constant `expression` has no value because it divides an integer by 0. */
function zeroDivisorIn(expression: Expression): Expression | undefined {
  // A set grows as it is walked, and ends the walk if constants name each other.
  const valueless = new Set([expression]);
  for (const { kind, text, operands, declaration } of valueless) {
    const divisor = kind === "binary" && "/%".includes(text) ? operands[1] : undefined;
    if (divisor?.value !== undefined && !everyScalar(divisor.value, (x) => x !== 0n)) {
      return divisor;
    }
    for (const part of declaration?.kind === "const" ? [declaration.initial!] : operands) {
      if (part.value === undefined) valueless.add(part);
    }
  }
}

function lowerValue(
  { plan: { output, target }, isConstant }: Lowering,
  expression: Expression,
): Code {
  const { value, type } = expression;
  if (value === undefined) {
    const divisor = zeroDivisorIn(expression);
    if (divisor) invalid(divisor, "a constant integer cannot be divided by 0; change the divisor");
    const where = target.reproducible ? " on a reproducible Gpu" : "";
    invalid(
      expression,
      `this is not known before the run${where}, as a constant must be; use let, in a function`,
    );
  }
  if (typeof value === "bigint" && T.isUntyped(type) && value !== BigInt.asIntN(64, value)) {
    invalid(expression, "only a ulonglong holds this number; write ulonglong(...)");
  }
  const isExact = target.reproducible && !isConstant;
  return [mark(expression), output.literal(value, type, expression, isExact)];
}

function lowerOperation(lowering: Lowering, whole: Expression): Code {
  const { output } = lowering.plan;
  const { routine, operands } = stretchOf(whole, () => output.freshName("formula")) ?? whole;
  const lowered = operands.map((operand, k) => {
    if (whole.kind === "index" && k === 1) return lowerIndex(lowering, whole);
    // An argument needs no parentheses, and they would only nest it deeper.
    while (operand.kind === "parentheses" && !operand.isFolded) operand = operand.operands[0];
    return lowering.lower(operand);
  });
  return [mark(whole), operation(lowering, routine!, operands, lowered)];
}

function lowerCall(lowering: Lowering, call: Expression): Code {
  const { output, knowsOwnIndex, carrying } = lowering.plan;
  const { callee, operands, routine, type, text } = call;
  const isFunction = routine || calleeOf(call) || (callee!.type === T.UNKNOWN && !isBuiltin(text));
  const throughCopy = isFunction && callThroughCopy(lowering, call);
  if (throughCopy) return throughCopy;

  const makesTile = tileSizeOf(type) && !calleeOf(call) && operands[0]?.type === T.U32;
  const lower = (operand: Expression): Code =>
    makesTile && knowsOwnIndex
      ? called(output.library("lw_own_index"), [lowering.lower(operand)])
      : lowering.lower(operand);
  const name = routine ? output.routine(routine) : calleeOf(call)?.name;
  if (carrying?.takers.has(calleeOf(call))) {
    return [mark(call), called(name!, [carrying.name, ...operands.map(lower)])];
  }
  if (name && name !== callee?.text) return [mark(call), called(name, operands.map(lower))];
  return splice(
    call,
    [callee!, ...operands],
    (child) => child === callee ? lowering.lower(child) : lower(child),
  );
}

export function lowerExpression(lowering: Lowering, expression: Expression): Code {
  const { kind, operands, routine, type, text, declaration } = expression;
  const isWide = expression.isWide && T.isUntyped(type);
  if (expression.isFolded || isWide || (routine && lowering.isConstant)) {
    return lowerValue(lowering, expression);
  }
  const viewUse = lowering.plan.arrays && lowerViewUse(lowering, expression);
  if (viewUse) return viewUse;
  if (kind === "call") return lowerCall(lowering, expression);
  if (routine) return lowerOperation(lowering, expression);
  if (kind === "name") {
    const name = expression.isLibrary
      ? lowering.plan.output.library(text)
      : declaration?.name ?? text;
    if (expression.isReference) return [mark(expression), `(*${name})`];
    if (name !== text) return [mark(expression), name];
    if (operands.length === 0) return { start: expression.start, end: expression.end };
    return splice(expression, operands, (operand) => lowering.lowerConstant(operand));
  }
  // A constant index into a library vector has become its member.
  if (kind === "member" && lowering.plan.source.text[expression.end - 1] === "]") {
    return [lowering.lower(operands[0]), `.${text}`];
  }
  return splice(expression, operands, (operand) => {
    if (kind === "index" && operand === operands[1]) return lowerIndex(lowering, expression);
    const isLoose = kind === "binary" && operand.kind === "binary" && !operand.routine &&
      !groupsAlike(text, operand.text, operand === operands[0]);
    return isLoose ? ["(", lowering.lower(operand), ")"] : lowering.lower(operand);
  });
}
