// Gives a value the type that its place needs, or says how the user can.

import { invalid, type Span } from "../source.ts";
import { type Expression, type Routine, withoutParentheses } from "../tree.ts";
import * as T from "../types.ts";
import { converted, everyScalar, rangeOf, type Value } from "../values.ts";
import type { Checker } from "./checker.ts";
import { conversion } from "./routines.ts";

/** Turns `expression` into a call of `routine` on what it was. */
export function wrap(expression: Expression, routine: Routine): void {
  const operand = { ...expression };
  Object.assign(expression, {
    kind: "call",
    text: routine.name,
    operands: [operand],
    routine,
    type: routine.result,
    value: converted(operand.value, T.scalarOf(routine.result)),
    ...{ callee: undefined, declaration: undefined, memory: undefined },
    ...{ isLibrary: undefined, isFolded: undefined, isWide: undefined },
  });
}

/** Says so if `value`, which `expression` has, lies outside the range of `scalar`. */
function misfitOf(
  checker: Checker,
  expression: Expression,
  value: Value,
  scalar: T.Type,
): string | undefined {
  if (T.isUntyped(scalar) || (scalar !== T.F32 && !T.isInteger(scalar))) return undefined;
  const [least, greatest] = scalar === T.F32
    ? [-3.4028235677973362e38, 3.4028235677973362e38]
    : rangeOf(scalar);
  const isInRange = (each: unknown) => (each as number) >= least && (each as number) <= greatest;
  if (everyScalar(value, isInRange)) return undefined;
  return `${checker.quote(expression)} does not fit ${scalar.name}` +
    (scalar === T.F32 ? "" : `, which is from ${least} to ${greatest}`);
}

/**
 * Throws unless `exact`, the value of the constant `expression` before it wraps, fits `scalar`. This
 * is no mere doubt: inside a constant of a library type, no compiler would see it.
 */
export function checkOverflow(
  checker: Checker,
  expression: Expression,
  exact: Value,
  scalar: T.Type,
  remedy: string,
): void {
  const misfit = misfitOf(checker, expression, exact, scalar);
  if (misfit) invalid(expression, `${misfit}; ${remedy}`);
}

function checkFits(checker: Checker, expression: Expression, scalar: T.Type): void {
  const misfit = misfitOf(checker, expression, expression.value!, scalar);
  if (!misfit) return;
  const remedy = T.isLong(scalar)
    ? `write ${scalar.name}(...) to wrap it`
    : `use a wider type, such as ${scalar === T.F32 ? "double" : "longlong or ulonglong"}`;
  if (expression.isWide) invalid(expression, `${misfit}; ${remedy}`);
  checker.object(expression, [scalar], `${misfit}; ${remedy}`);
}

/**
 * Makes `expression` a `to`, if the language does that by itself. With `isSpelt`, the compiler
 * would not find that type alone, so a literal is written out with it.
 */
export function coerce(
  checker: Checker,
  expression: Expression,
  to: T.Type,
  isSpelt = false,
): boolean {
  const from = expression.type;
  if (to === T.UNKNOWN && T.isUntyped(from) && !expression.isConstant) {
    settleAlone(checker, expression);
  }
  if (T.isSame(from, to)) return true;
  if (!T.converts(from, to)) return false;
  if (!T.isUntyped(from)) {
    wrap(expression, conversion(from, to));
    return true;
  }
  if (T.isAnyNumber(to)) return true;
  const scalar = T.scalarOf(to);
  if (expression.value === undefined) {
    if (T.isUntyped(to)) return true;
    if (expression.settle && (T.isLibraryNumber(to) || !expression.isConstant)) {
      return expression.settle(scalar);
    }
    if (T.isLibraryNumber(to)) {
      invalid(
        expression,
        `this constant is worked out too late to be a ${to.name}; declare it as one`,
      );
    }
  } else {
    checkFits(checker, expression, scalar);
    expression.value = converted(expression.value, scalar);
    expression.isFolded ||= T.isLibraryNumber(to) || (!!expression.isWide && !T.isUntyped(to)) ||
      (isSpelt && scalar !== T.scalarOf(T.defaultOf(from)));
  }
  expression.type = T.withScalar(from, scalar);
  return true;
}

/** Makes each of `operands` of `scalar`, in its own shape. */
export function coerceAll(
  checker: Checker,
  operands: readonly Expression[],
  scalar: T.Type,
  isSpelt = false,
): boolean {
  return operands.every((each) => coerce(checker, each, T.withScalar(each.type, scalar), isSpelt));
}

/**
 * Types an untyped expression that has no place to take a type from: as f32 or i32. Numbers that are
 * data become `forNumbers`, if they can.
 */
export function settleAlone(checker: Checker, expression: Expression, forNumbers?: T.Type): T.Type {
  if (forNumbers && T.isAnyNumber(expression.type)) coerceAll(checker, [expression], forNumbers);
  if (T.isUntyped(expression.type)) coerce(checker, expression, T.defaultOf(expression.type));
  return expression.type;
}

/** Types what is converted to `to`. On its way to an integer, a number loses no bits. */
export function settleToConvert(checker: Checker, expression: Expression, to: T.Type): void {
  const { fallback } = T.scalarOf(expression.type);
  const exact = fallback === T.F32 ? T.DOUBLE : fallback;
  settleAlone(checker, expression, T.isFloat(to) ? T.scalarOf(to) : exact);
}

/**
 * Leaves an untyped `expression` open until its place is known. Its `operands` then take that
 * scalar, and `resolve` types it again.
 */
export function postpone(
  checker: Checker,
  expression: Expression,
  operands: readonly Expression[],
  resolve: () => void,
): void {
  // Integers divide and shift as integers, wherever the result goes.
  const staysWhole = !T.isFloat(expression.type) && /^([/%&|^~]|<<|>>)$/.test(expression.text);
  expression.settle = (scalar) => {
    if (staysWhole && T.isFloat(scalar)) return false;
    if (!coerceAll(checker, operands, scalar, true)) return false;
    resolve();
    return true;
  };
}

/** How to write `expression` as a `to`. */
export function howToConvert(checker: Checker, expression: Expression, to: T.Type): string {
  const from = expression.type;
  const inner = withoutParentheses(expression);
  const [text, { declaration }] = [checker.quote(inner), inner];
  if (to.kind === "pointer" && from.kind !== "pointer") return `write &${text}`;
  if (from.kind === "pointer") {
    return to.kind === "pointer" ? `point at a ${to.element!.name}` : `write *${text}`;
  }
  if (from.kind === "atomic") return `write atomicLoad(&${text})`;
  if (to.kind === "atomic") return "write atomicStore(&..., ...) or atomicAdd(&..., ...)";
  if (from.kind === "array" && to.kind !== "array") return `take one element, as in ${text}[i]`;
  if (from.kind === "vector" && to.kind === "scalar") {
    return to === T.BOOL
      ? `write all(${text}) or any(${text})`
      : `take one component, as in ${text}.x`;
  }
  if (to === T.BOOL && T.isNumeric(from)) return `compare it, as in ${text} != 0`;
  if (!T.isScalarOrVector(from) || !T.isScalarOrVector(to)) return `write a ${to.name} here`;
  const isFromLiteral = declaration?.initial?.isConstant && !declaration.typeName &&
    T.isLibraryNumber(to);
  return isFromLiteral
    ? `declare it as ${declaration.kind} ${declaration.name}: ${to.name}, or write ${to.name}(${text})`
    : `write ${to.name}(${text})`;
}

/** Says that `what`, which is `expression`, must be a `to`. */
export function mismatch(
  checker: Checker,
  expression: Expression,
  to: T.Type,
  what: string,
): string {
  const from = expression.type;
  const remedy = from === T.NOTHING
    ? "give the function a result"
    : howToConvert(checker, expression, to);
  return `${what} must be ${to.name}, but is ${from.name}; ${remedy}`;
}

/** Coerces `expression`, or objects at `at` that `what` must be a `to`. */
export function demand(
  checker: Checker,
  expression: Expression,
  to: T.Type,
  what: string,
  at: Span = expression,
): void {
  if (!coerce(checker, expression, to)) {
    checker.object(at, [expression.type, to], mismatch(checker, expression, to, what));
  }
}

/** Objects that `what` needs one type, where `operands` have several, and says how to get one. */
export function objectToMix(
  checker: Checker,
  at: Span,
  what: string,
  operands: readonly Expression[],
): T.Type {
  const types = operands.map(({ type }) => type);
  const kinds = [...new Map(operands.map((each) => [T.scalarOf(each.type), each])).values()].slice(
    0,
    16,
  );
  const pairs = kinds.flatMap((a) => kinds.map((b) => [a, b]));
  const [a, b] = pairs.find(([a, b]) => !T.commonScalar([a.type, b.type])) ?? operands;
  const remedies = [[a, b], [b, a]].flatMap(([from, { type }]) =>
    from.type.kind === "scalar" && !T.isScalarOrVector(type)
      ? []
      : howToConvert(checker, from, T.withScalar(from.type, T.scalarOf(T.defaultOf(type))))
  );
  const reason = `${what} cannot mix ${a.type.name} and ${b.type.name}; ${remedies.join(", or ")}`;
  return checker.object(at, types, reason);
}
