import { invalid } from "../source.ts";
import type { Expression, Routine } from "../tree.ts";
import * as T from "../types.ts";
import { binaryValue, everyScalar, unaryValue } from "../values.ts";
import type { Checker } from "./checker.ts";
import {
  checkOverflow,
  coerce,
  coerceAll,
  demand,
  objectToMix,
  postpone,
  settleAlone,
  wrap,
} from "./coerce.ts";
import { byComponent, conversion } from "./routines.ts";

const ARITHMETIC = { "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem" };
const BITWISE = { "&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "shr" };
const COMPARISONS = { "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne" };
const NAMES: Record<string, string> = { ...ARITHMETIC, ...BITWISE, ...COMPARISONS };

const PREFIXES: ReadonlyMap<T.Type, string> = new Map([
  [T.DOUBLE, "d"],
  [T.LONGLONG, "ll_"],
  [T.ULONGLONG, "ull_"],
]);

/** The routine for the operation `name` on a library scalar: the public one, or else an inner one. */
export function routineFor(checker: Checker, scalar: T.Type, name: string): Routine | undefined {
  const { library, contract } = checker;
  const full = PREFIXES.get(scalar) + (scalar === T.DOUBLE && name === "rem" ? "fmod" : name);
  return (contract ? library.routine(`lw_contracted_${full}`) : undefined) ??
    library.routine(full) ?? library.routine(`lw_${full}`);
}

function matrixResult(operator: string, left: T.Type, right: T.Type): T.Type | undefined {
  if (operator === "+" || operator === "-") return T.isSame(left, right) ? left : undefined;
  if (operator !== "*") return undefined;
  if (left.kind === "scalar" || right.kind === "scalar") {
    return left.kind === "matrix" ? left : right;
  }
  const scalar = T.scalarOf(left);
  if (left.kind === "vector") return T.vectorOf(scalar, right.count!);
  const rows = left.element!.count!;
  return right.kind === "vector" ? left.element : T.matrixOf(scalar, right.count!, rows);
}

/** The shape of a result: that of the operands, where a scalar may stand beside a vector. */
function resultShape(operator: string, left: T.Type, right: T.Type): T.Type | undefined {
  if (left.kind === "matrix" || right.kind === "matrix") return matrixResult(operator, left, right);
  if (left.kind === right.kind) return left.count === right.count ? left : undefined;
  const spreads = T.isLibraryNumber(left) ? T.isFloat(left) : operator in ARITHMETIC;
  return !spreads ? undefined : left.kind === "vector" ? left : right;
}

function objectToOperand(checker: Checker, at: Expression, operand: Expression): T.Type {
  const [{ type }, text] = [operand, checker.quote(operand)];
  const remedy = {
    pointer: `write *${text}`,
    atomic: `write atomicLoad(&${text})`,
    array: `take one element, as in ${text}[i]`,
    struct: "take one of its members",
  }[type.kind as string] ??
    (T.isFloat(type)
      ? at.text === "^" ? "write pow(x, y) for a power" : "convert it to an integer first"
      : T.scalarOf(type) === T.BOOL
      ? at.text === "^" ? "write != instead" : `write select(0, 1, ${text})`
      : "give it a number");
  const types = at.operands.map((each) => each.type);
  return checker.object(at, types, `${at.text} cannot take ${type.name}; ${remedy}`);
}

function takes(operator: string, type: T.Type): boolean {
  if (!T.isScalarOrVector(type) && type.kind !== "matrix") return false;
  if (T.scalarOf(type) === T.BOOL) return /^([&|]|[=!]=)$/.test(operator);
  return !(operator in BITWISE) || T.isInteger(type);
}

/** WGSL refuses a shift of a 32-bit constant by 32 or more, or one that loses its high bits. */
function checkConstantShift(checker: Checker, shift: Expression): void {
  const [left, count] = shift.operands;
  const scalar = T.scalarOf(left.type);
  if (scalar !== T.I32 && scalar !== T.U32) return;
  if (left.value === undefined || count.value === undefined || !T.isInteger(count.type)) return;
  const remedy = `for 64 bits, shift a ${scalar === T.I32 ? "longlong" : "ulonglong"}`;
  if (!everyScalar(count.value, (bits) => (bits as bigint) < 32n)) {
    invalid(count, `a shift of ${left.type.name} must be below 32; ${remedy}`);
  }
  const exact = binaryValue(shift.text, left.value, count.value, T.ANY_INTEGER);
  if (exact !== undefined) checkOverflow(checker, shift, exact, scalar, remedy);
}

function checkShift(checker: Checker, shift: Expression): T.Type {
  const [left, count] = shift.operands;
  if (T.isLong(count.type)) wrap(count, conversion(count.type, T.U32));
  if (!T.isUntyped(count.type) || !T.isUntyped(left.type) || !count.isConstant) {
    demand(checker, count, T.withScalar(left.type, T.U32), "a shift's count");
  }
  checkConstantShift(checker, shift);
  shift.value = binaryValue(shift.text, left.value, count.value, T.scalarOf(left.type));
  if (T.isLong(left.type)) shift.routine = routineFor(checker, left.type, NAMES[shift.text]);
  shift.type = left.type;
  if (T.isUntyped(left.type)) postpone(checker, shift, [left], () => checkBinary(checker, shift));
  return left.type;
}

function binaryType(checker: Checker, binary: Expression): T.Type {
  const { text: operator, operands } = binary;
  const [left, right] = operands;
  if (operator === "&&" || operator === "||") {
    for (const operand of operands) demand(checker, operand, T.BOOL, `each side of ${operator}`);
    if (left.type === T.BOOL && right.type === T.BOOL) {
      binary.value = binaryValue(operator, left.value, right.value, T.BOOL);
    }
    return T.BOOL;
  }
  if (left.type === T.UNKNOWN || right.type === T.UNKNOWN) {
    for (const operand of operands) coerce(checker, operand, T.UNKNOWN);
    return T.UNKNOWN;
  }
  const unfit = operands.find(({ type }) => !takes(operator, type));
  if (unfit && operator in COMPARISONS && left.kind === "binary" && left.text in COMPARISONS) {
    return checker.object(binary, [right.type], "comparisons do not chain; write a < x && x < b");
  }
  if (unfit) return objectToOperand(checker, binary, unfit);
  if (operator === "<<" || operator === ">>") return checkShift(checker, binary);

  let scalar = T.commonScalar([left.type, right.type]);
  const compares = operator in COMPARISONS;
  if (scalar && compares && !binary.isConstant) scalar = T.defaultOf(scalar);
  if (!scalar || !coerceAll(checker, operands, scalar)) {
    return objectToMix(checker, binary, operator, operands);
  }
  const shape = resultShape(operator, left.type, right.type);
  if (!shape) {
    const reason =
      `${operator} cannot mix ${left.type.name} and ${right.type.name}; give both one shape`;
    return checker.object(binary, [scalar], reason);
  }
  if (left.type.kind !== "matrix" && right.type.kind !== "matrix") {
    binary.value = binaryValue(operator, left.value, right.value, scalar);
  }
  if (T.isLibraryNumber(scalar)) {
    binary.routine = byComponent(routineFor(checker, scalar, NAMES[operator])!, [
      left.type,
      right.type,
    ]);
  }
  binary.type = T.withScalar(shape, compares ? T.BOOL : scalar);
  if (T.isUntyped(binary.type)) {
    postpone(checker, binary, operands, () => checkBinary(checker, binary));
  }
  return binary.type;
}

/** Types a binary expression whose operands have their types. */
export function checkBinary(checker: Checker, binary: Expression): void {
  binary.type = binaryType(checker, binary);
}

function pointerType(checker: Checker, unary: Expression): T.Type {
  const [operand] = unary.operands;
  const { type, memory } = operand;
  const text = checker.quote(operand);
  unary.memory = memory;
  if (unary.text === "*") {
    if (type.kind === "pointer" || type === T.UNKNOWN) return type.element ?? type;
    const isPower = checker.source.text[unary.start - 1] === "*";
    const remedy = isPower ? "write pow(x, y) for a power" : "remove the *";
    return checker.doubt(
      { start: unary.start - Number(isPower) },
      `${text} is not a pointer; ${remedy}`,
    );
  }
  if (type.kind === "pointer") {
    return checker.doubt(unary, `${text} is already a pointer; remove the &`);
  }
  if (memory) return T.pointerTo(type, memory.space, memory.isWritable);
  if (type === T.UNKNOWN) return type;
  return checker.doubt(unary, `only a var has an address; declare ${text} with var`);
}

function unaryType(checker: Checker, unary: Expression): T.Type {
  const { text: operator, operands: [operand] } = unary;
  if (operator === "&" || operator === "*") return pointerType(checker, unary);
  const { type } = operand;
  if (type === T.UNKNOWN) return type;
  if (operator === "!") {
    settleAlone(checker, operand);
    demand(checker, operand, T.withScalar(type, T.BOOL), "the operand of !");
    if (T.scalarOf(type) !== T.BOOL) return T.UNKNOWN;
  } else if (!takes(operator === "~" ? "<<" : "-", type)) {
    return objectToOperand(checker, unary, operand);
  } else if (operator === "-" && T.scalarOf(type) === T.U32) {
    return checker.doubt(unary, `u32 has no sign; write -i32(${checker.quote(operand)})`);
  }
  const scalar = T.scalarOf(type);
  unary.value = unaryValue(operator, operand.value, scalar);
  if (T.isLibraryNumber(type)) {
    unary.routine = byComponent(routineFor(checker, scalar, operator === "-" ? "neg" : "not")!, [
      type,
    ]);
  }
  unary.type = type;
  if (T.isUntyped(type)) postpone(checker, unary, [operand], () => checkUnary(checker, unary));
  return type;
}

export function checkUnary(checker: Checker, unary: Expression): void {
  unary.type = unaryType(checker, unary);
}
