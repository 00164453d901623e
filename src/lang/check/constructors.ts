// Calls of a type: constructors and conversions.

import { invalid, refuse } from "../source.ts";
import type { Expression } from "../tree.ts";
import * as T from "../types.ts";
import { converted, fromWords, type Value, zeroOf } from "../values.ts";
import { shapeNamed } from "./builtin_types.ts";
import type { Checker } from "./checker.ts";
import {
  checkOverflow,
  coerce,
  coerceAll,
  demand,
  objectToMix,
  settleToConvert,
} from "./coerce.ts";
import { byComponent, COMPONENTS, conversion, generated } from "./routines.ts";

const MAX_ARRAY_NESTING = 60;

/** No driver has a stack for more, and some take minutes to say so. */
export const MAX_LOCAL_WORDS = 2 ** 18;

function valuesOf({ operands }: Expression): Value[] | undefined {
  const values = operands.map(({ value }) => value);
  return values.includes(undefined) ? undefined : values as Value[];
}

function objectToCount(
  checker: Checker,
  call: Expression,
  type: T.Type,
  wanted: number,
  noun: string,
): void {
  checker.object(
    call,
    [type],
    `${type.name} takes ${wanted} ${noun}${wanted === 1 ? "" : "s"}; write that many`,
  );
}

/** A scalar or vector from one of the same shape. */
function convert(checker: Checker, call: Expression, to: T.Type): void {
  const [operand] = call.operands;
  const scalar = T.scalarOf(to);
  if (T.isUntyped(operand.type) && operand.value !== undefined) {
    call.isFolded = T.isLibraryNumber(to) || operand.isWide;
    if (!call.isFolded && T.isInteger(operand.type) && T.isInteger(to)) {
      const remedy = `to wrap it, write ${scalar.name}(longlong(...))`;
      checkOverflow(checker, operand, operand.value, scalar, remedy);
    }
  } else if (
    !T.isLibraryNumber(to) || !T.isUntyped(operand.type) || !coerce(checker, operand, to)
  ) {
    if (!operand.isConstant || T.isLibraryNumber(to)) settleToConvert(checker, operand, to);
  }
  call.value = converted(operand.value, scalar);
  if (call.isFolded || !(T.isLibraryNumber(to) || T.isLibraryNumber(operand.type))) return;
  if (scalar === T.F16) {
    invalid(call, "a library type does not convert to f16; write f16(f32(...))");
  }
  call.routine = byComponent(conversion(T.scalarOf(operand.type), scalar), [to]);
}

function constructScalar(checker: Checker, call: Expression, type: T.Type): void {
  const { operands } = call;
  const [{ type: from, value }] = operands;
  if (T.isLong(type) && operands.length === 2) {
    for (const word of operands) demand(checker, word, T.U32, `each word of ${type.name}(lo, hi)`);
    call.value = fromWords(operands.map((word) => word.value), type);
  } else if (operands.length > 1) objectToCount(checker, call, type, 1, "argument");
  else if (type === T.DOUBLE && from.kind === "vector" && T.isInteger(from)) {
    demand(checker, operands[0], T.vectorOf(T.U32, 2), "the bits of a double");
    call.value = value && fromWords(value as Value[], type);
  } else if (from.kind === "scalar") convert(checker, call, type);
  else demand(checker, operands[0], type, `the argument of ${type.name}`);
}

function constructVector(checker: Checker, call: Expression, type: T.Type): void {
  const { operands } = call;
  const count = type.count!;
  if (operands.some((operand) => operand.type === T.UNKNOWN)) return;
  const [{ type: first }] = operands;
  if (operands.length === 1 && first.kind === "vector" && first.count === count) {
    return convert(checker, call, type);
  }
  for (const operand of operands) {
    const shape = operand.type.kind === "vector" ? operand.type : type.element!;
    demand(checker, operand, T.withScalar(shape, type.element!), `a component of ${type.name}`);
  }
  const parts = operands.flatMap(({ type }, k) =>
    type.kind === "vector"
      ? COMPONENTS.slice(0, type.count).map((name) => `a${k}.${name}`)
      : `a${k}`
  );
  if (parts.length !== 1 && parts.length !== count) {
    return objectToCount(checker, call, type, count, "component");
  }
  const spread = <Item>(items: Item[]): Item[] =>
    items.length === 1 ? Array(count).fill(items[0]) : items;
  const values = valuesOf(call)?.flat();
  if (operands.every((operand) => T.scalarOf(operand.type) === type.element)) {
    call.value = values && spread(values);
  }
  if (type.element === T.DOUBLE && operands.length !== count) {
    const types = operands.map((operand) => operand.type);
    const name = `lw_${type.name}_of_${types.map((each) => each.count ?? 1).join("")}`;
    call.routine = generated(name, types, type, `${type.name}(${spread(parts).join(", ")})`);
  }
}

function constructComposite(checker: Checker, call: Expression, type: T.Type): void {
  const { operands } = call;
  const names = [...type.members?.keys() ?? []];
  const count = type.members?.size ?? type.count ?? operands.length;
  if (count !== operands.length) return objectToCount(checker, call, type, count, "argument");
  const wanted = operands.map((_, k) => type.members?.get(names[k]) ?? type.element!);
  operands.forEach((operand, k) =>
    demand(checker, operand, wanted[k], names[k] ? `${type.name}'s ${names[k]}` : "each element")
  );
  if (operands.every(({ type }, k) => T.isSame(type, wanted[k]))) call.value = valuesOf(call);
}

/** Types a call of `type`, whose arguments have their types. */
export function checkConstructor(checker: Checker, call: Expression, type: T.Type): void {
  call.type = type;
  if (call.operands.length === 0) call.value = zeroOf(type);
  else if (type.kind === "scalar") constructScalar(checker, call, type);
  else if (type.kind === "vector") constructVector(checker, call, type);
  else if (type.kind === "array" || type.kind === "struct") constructComposite(checker, call, type);
  else if (type.kind === "matrix") {
    const scalar = T.scalarOf(type);
    for (const operand of call.operands.filter((each) => each.type.kind !== "matrix")) {
      demand(checker, operand, T.withScalar(operand.type, scalar), `a component of ${type.name}`);
    }
  }
}

/** Whether `name` is a constructor that takes its scalar or element from its arguments. */
export function infersItsType({ text, operands }: Expression): boolean {
  const shape = shapeNamed(text);
  return operands.length === 0 && (text === "array" || (!!shape && !shape.scalar));
}

/** Types `array(...)`, `vec3(...)` or `mat2x2(...)`. */
export function checkInferredConstructor(checker: Checker, call: Expression): void {
  const { operands, text } = call;
  let scalar = operands.length === 0
    ? T.ANY_INTEGER
    : T.commonScalar(operands.map(({ type }) => type));
  if (scalar === T.UNKNOWN) return;
  if (scalar === T.ANY_INTEGER && text.startsWith("mat")) scalar = T.ANY_FLOAT;
  const isOpen = text === "array" && scalar && T.isUntyped(scalar) && !call.isConstant;
  if (scalar && !call.isConstant && !isOpen) scalar = T.defaultOf(scalar);
  if (!scalar || !coerceAll(checker, operands, scalar)) {
    objectToMix(checker, call, text, operands);
  } else if (text === "array" && operands.length > 0) {
    const type = T.arrayOf(T.withScalar(operands[0].type, scalar), operands.length);
    // Constants can nest each other, and double their size each time.
    if (
      type.name.lastIndexOf("<") > "array<".length * MAX_ARRAY_NESTING ||
      T.wordsOf(type) > MAX_LOCAL_WORDS
    ) {
      refuse(
        call,
        `an array has at most ${MAX_LOCAL_WORDS} words and ${MAX_ARRAY_NESTING} dimensions; use a buffer`,
      );
    }
    checkConstructor(checker, call, type);
    call.settle = (wanted) =>
      coerceAll(checker, operands, wanted, true) && (checkInferredConstructor(checker, call), true);
  } else if (T.isLibraryNumber(scalar)) {
    const remedy = scalar === T.DOUBLE ? "write double2, double3 or double4" : "use an array";
    invalid(call, `${text} cannot hold ${scalar.name}; ${remedy}`);
  } else if (text !== "array" && scalar.kind === "scalar") {
    checkConstructor(checker, call, shapeNamed(text)!.of(scalar));
  }
}
