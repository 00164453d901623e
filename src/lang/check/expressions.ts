// Types an expression, from its leaves up.

import { isBuiltin, isBuiltinType } from "../names.ts";
import { invalid } from "../source.ts";
import type { Declaration, Expression } from "../tree.ts";
import * as T from "../types.ts";
import { everyScalar, literalOf } from "../values.ts";
import { checkIndex, checkMember } from "./access.ts";
import { bridgeRoutine } from "./bridge.ts";
import { builtinType, shapeNamed } from "./builtin_types.ts";
import type { Checker } from "./checker.ts";
import { checkOverflow, coerce, demand, postpone } from "./coerce.ts";
import { checkConstructor, checkInferredConstructor, infersItsType } from "./constructors.ts";
import { checkLaw } from "./laws.ts";
import { checkNumerical, numericalRule } from "./numerical.ts";
import { checkBinary, checkUnary } from "./operators.ts";
import { checkOtherBuiltin, tileOrBlockRoutine } from "./other_builtins.ts";
import type { Signature } from "./signatures.ts";
import { doubtName } from "./unknown_names.ts";

function countOf(checker: Checker, size: Expression): number | undefined {
  checkExpression(checker, size);
  if (size.type !== T.UNKNOWN && !size.isConstant && size.declaration?.kind !== "override") {
    checker.doubt(
      size,
      "an array's size must be a constant; declare it with const, or use a buffer",
    );
  }
  if (T.isLibraryNumber(size.type)) {
    invalid(size, `an array's size cannot be ${size.type.name}; write u32(...)`);
  }
  return typeof size.value === "bigint" ? Number(size.value) : undefined;
}

function namedType(checker: Checker, name: Expression): T.Type | undefined {
  const { declaration, text } = name;
  if (declaration) return /^(struct|alias)$/.test(declaration.kind) ? declaration.type : undefined;
  const builtin = builtinType(
    name,
    (inner) => checkType(checker, inner),
    (size) => countOf(checker, size),
  );
  if (
    builtin && (shapeNamed(text) || text === "atomic") &&
    T.isLibraryNumber(builtin.element ?? builtin)
  ) {
    const isListed = builtin.kind === "vector" && builtin.element === T.DOUBLE;
    invalid(
      name,
      `${text} cannot hold a library type; ${
        isListed ? `write ${builtin.name}` : "use a 32-bit type"
      }`,
    );
  }
  const type = builtin ?? checker.library.type(text);
  name.isLibrary = !!type && !builtin;
  return type;
}

/** The type that `name` spells. */
export function checkType(checker: Checker, name: Expression): T.Type {
  const type = name.kind === "name" ? namedType(checker, name) : undefined;
  if (type) return name.type = type;
  if (isBuiltinType(name.text)) {
    return checker.doubt(name, `${name.text} needs its element; write ${name.text}<f32>`);
  }
  if (name.kind !== "name" || name.declaration) {
    return checker.doubt(
      name,
      `${checker.quote(name)} is not a type; write one, such as f32 or double`,
    );
  }
  doubtName(checker, name, "type");
  return T.UNKNOWN;
}

function checkName(checker: Checker, name: Expression): void {
  const { declaration, text } = name;
  if (!declaration && checker.isClaimed(name)) return;
  if (declaration && !/^(fn|struct|alias)$/.test(declaration.kind)) {
    // A pointer that a frame declares stands for what it points to, as a variable would.
    name.isReference = declaration.kind === "let" && declaration.type.kind === "pointer" &&
      !checker.source.isOwn(declaration.start);
    name.type = name.isReference ? declaration.type.element! : declaration.type;
    name.memory = declaration.memory;
    name.isConstant = declaration.kind === "const";
    name.value = declaration.value;
    name.isWide = declaration.kind === "const" && T.isUntyped(name.type) &&
      declaration.initial?.isWide;
    return;
  }
  name.isLibrary = !declaration && checker.catalog.written(text) !== undefined;
  if (name.isLibrary && !checker.library.routine(text) && !checker.library.type(text)) return;
  if (declaration || name.isLibrary || (isBuiltin(text) && !checker.declared.has(text))) {
    checker.doubt(
      name,
      `${text} is not a value; call it, as in ${text}(...), or declare a value of that name`,
    );
  } else doubtName(checker, name, "value");
}

/** Checks a call's arguments against the parameters of the function that it calls. */
function checkArguments(
  checker: Checker,
  call: Expression,
  { params, paramNames, result }: Omit<Signature, "name">,
): void {
  const { text: name, operands } = call;
  call.type = result;
  if (operands.length !== params.length) {
    const reason =
      `${name} takes ${params.length}, not ${operands.length}, arguments; write ${name}(${
        paramNames.join(", ")
      })`;
    if (call.routine) invalid(call, reason);
    checker.doubt(call, reason);
    return;
  }
  operands.forEach((operand, k) => {
    // A pointer into any address space will do: the lowering finds a way there.
    const { type } = operand;
    if (
      type.kind === "pointer" && params[k].kind === "pointer" &&
      T.isSame(type.element!, params[k].element!)
    ) return;
    demand(checker, operand, params[k], `Argument ${k} (${paramNames[k]}) of ${name}`, call);
  });
}

function signatureOf({ fields, type }: Declaration): Omit<Signature, "name"> {
  return {
    params: fields.map((param) => param.type),
    paramNames: fields.map(({ name }) => name),
    result: type,
  };
}

function checkCall(checker: Checker, call: Expression): void {
  const callee = call.callee!;
  const { declaration, text: name } = callee;
  if (!declaration && checker.isClaimed(call)) return;
  if (!declaration && infersItsType(callee)) return checkInferredConstructor(checker, call);
  const type = namedType(checker, callee);
  if (type) return checkConstructor(checker, call, callee.type = type);
  if (declaration) {
    call.isConstant = false;
    if (declaration.kind === "fn") return checkArguments(checker, call, signatureOf(declaration));
    checker.doubt(
      callee,
      `${name} is a value here, not a function; rename it, or write ${name} * (...)`,
    );
    return;
  }
  if (checkLaw(checker, call, checkArguments)) return;
  const routine = checker.library.routine(name) ?? tileOrBlockRoutine(checker, call) ??
    bridgeRoutine(checker, call);
  if (routine) {
    [call.routine, call.isConstant] = [routine, false];
    return checkArguments(checker, call, routine);
  }
  const rule = numericalRule(checker, name);
  if (rule) return checkNumerical(checker, call, rule);
  if (isBuiltin(name)) {
    return checkOtherBuiltin(
      checker,
      call,
      callee.operands[0] && checkType(checker, callee.operands[0]),
    );
  }
  for (const operand of call.operands) coerce(checker, operand, T.UNKNOWN);
  doubtName(checker, callee, "function");
}

function checkLiteral(checker: Checker, literal: Expression): void {
  const { type, value } = Object.assign(literal, literalOf(literal.text));
  if (value !== undefined) {
    const remedy = "without its suffix, it takes the type that its place needs";
    checkOverflow(checker, literal, value, type, remedy);
  } else if (T.isUntyped(type) || T.isInteger(type)) {
    invalid(literal, "this number is too large for any type; write a smaller one");
  }
}

function checkParentheses(checker: Checker, parentheses: Expression): void {
  const [inner] = parentheses.operands;
  ({ type: parentheses.type, value: parentheses.value, memory: parentheses.memory } = inner);
  if (T.isUntyped(inner.type)) {
    postpone(checker, parentheses, [inner], () => checkParentheses(checker, parentheses));
  }
}

const fitsCompilers = (value: unknown): boolean =>
  typeof value !== "bigint" || value === BigInt.asIntN(64, value);

export function checkExpression(checker: Checker, expression: Expression): T.Type {
  if (expression.kind === "name") checkName(checker, expression);
  else {
    const { operands } = expression;
    for (const operand of operands) checkExpression(checker, operand);
    expression.isConstant = operands.every(({ isConstant }) => isConstant);
    const isWide = operands.some((operand) => operand.isWide && T.isUntyped(operand.type));
    if (expression.kind === "literal") checkLiteral(checker, expression);
    else if (expression.kind === "binary") checkBinary(checker, expression);
    else if (expression.kind === "call") checkCall(checker, expression);
    else if (expression.kind === "index") checkIndex(checker, expression);
    else if (expression.kind === "member") checkMember(checker, expression);
    else if (expression.kind === "unary") checkUnary(checker, expression);
    else checkParentheses(checker, expression);

    const { value, type } = expression;
    if (value !== undefined && T.isUntyped(type)) {
      expression.isWide = isWide || !everyScalar(value, fitsCompilers);
    } else if (value !== undefined && isWide && T.isScalarOrVector(type)) {
      expression.isFolded = true;
    }
  }
  return expression.type;
}
