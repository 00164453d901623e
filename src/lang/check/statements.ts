// Types declarations and statements.

import { exitsOf, NEXT } from "../analyse/exits.ts";
import { expression } from "../parse/expressions.ts";
import { invalid } from "../source.ts";
import {
  type Assignment,
  type Declaration,
  type Expression,
  isDeclaration,
  type Simple,
  type Statement,
  withoutParentheses,
} from "../tree.ts";
import * as T from "../types.ts";
import { isWritableSpace } from "./builtin_types.ts";
import type { Checker } from "./checker.ts";
import { coerce, demand, mismatch, settleAlone } from "./coerce.ts";
import { checkExpression, checkType } from "./expressions.ts";
import { checkBinary } from "./operators.ts";

/** Where a statement stands. */
interface Surroundings {
  readonly owner: Declaration;
  /** Its function is a kernel's or model's body, whose result is not the user's to give. */
  readonly isBody: boolean;
  readonly mayBreak?: boolean;
  readonly mayContinue?: boolean;
}

function checkInitial(checker: Checker, declaration: Declaration, initial: Expression): void {
  const { kind, name, typeName, isGlobal } = declaration;
  const type = checkExpression(checker, initial);
  if (typeName) demand(checker, initial, declaration.type, name);
  else if (type === T.NOTHING) {
    checker.doubt(initial, `this gives nothing, so call it as a statement of its own`);
  } else declaration.type = kind === "const" ? type : settleAlone(checker, initial);
  if (kind === "const") {
    declaration.value = T.isSame(initial.type, declaration.type) ? initial.value : undefined;
  }
  if (kind === "let" && type.kind === "pointer") declaration.memory = initial.memory;
  if (kind === "const" && type !== T.UNKNOWN && !initial.isConstant) {
    const remedy = isGlobal ? "write a function that returns it" : `write let ${name}`;
    checker.object(
      initial,
      [type],
      `a const must be known before the run, and this is not; ${remedy}`,
    );
  }
}

function checkValueDeclaration(checker: Checker, declaration: Declaration): void {
  const { kind, name, typeName, initial, template: [written, access], isGlobal } = declaration;
  if (typeName) declaration.type = checkType(checker, typeName);
  if (initial) checkInitial(checker, declaration, initial);
  const { type } = declaration;
  if (kind === "override" && T.isLibraryNumber(type)) {
    invalid(
      declaration.nameSpan,
      `an override cannot be ${type.name}; pass it in a buffer or in params`,
    );
  }
  if (kind === "param" && type.kind === "pointer") {
    declaration.memory = { root: declaration, space: type.space!, isWritable: type.isWritable! };
  }
  if (
    typeName?.text === "array" && typeName.operands.length === 1 &&
    !/^(member|alias)$/.test(kind) && written !== "storage"
  ) {
    checker.doubt(
      typeName,
      `only a buffer has no fixed size; write array<${type.element?.name ?? "f32"}, N>`,
    );
  }
  if (kind !== "var") return;
  if (!typeName && !initial) {
    checker.doubt(declaration, `${name} needs a type or a value; write var ${name}: f32;`);
  }
  if (isGlobal && !written && type.kind !== "opaque") {
    checker.doubt(
      declaration,
      `a var outside a function needs an address space; write var<private> ${name}`,
    );
  }
  const space = written ?? (isGlobal ? "handle" : "function");
  declaration.memory = { root: declaration, space, isWritable: isWritableSpace(space, access) };
}

function whyNotWritable(checker: Checker, target: Expression): string {
  let base = withoutParentheses(target);
  while (base.kind === "index" || base.kind === "member") {
    if (base.routine) return "only one named component of it can be set; write x.x = ... and so on";
    base = withoutParentheses(base.operands[0]);
  }
  const name = checker.quote(base);
  if (target.type.kind === "pointer") return `it is a pointer; write *${name} = ...`;
  if (target.memory) {
    return "it is read-only; list it in outputs or buffers, or declare it read_write";
  }
  const kind = base.declaration?.kind;
  if (kind === "let" || kind === "const") return `it is declared with ${kind}; declare it with var`;
  if (kind === "param" || base.callee?.start === base.start && base.callee.end === base.end) {
    return `it is a parameter; copy it first, as in var my_${name} = ${name};`;
  }
  return "only a var can be; declare one";
}

function checkAssignment(checker: Checker, assignment: Assignment): void {
  const { target, operator, value } = assignment;
  const type = target ? checkExpression(checker, target) : T.UNKNOWN;
  checkExpression(checker, value);
  if (!target) return void settleAlone(checker, value);
  const name = checker.quote(target);
  if (type !== T.UNKNOWN && (!target.memory?.isWritable || type.kind === "pointer")) {
    checker.object(target, [type], `${name} cannot be changed: ${whyNotWritable(checker, target)}`);
    return;
  }
  if (type.kind === "array" && type.count === undefined) {
    checker.doubt(target, `${name} is a whole array; set one element, as in ${name}[i] = ...`);
  }
  if (operator === "=" || type.kind === "atomic") {
    return demand(checker, value, type, `the value for ${name}`);
  }
  const isStep = operator === "++" || operator === "--";
  if (isStep && type !== T.UNKNOWN && !T.isInteger(type)) {
    checker.object(
      assignment,
      [type],
      `${operator} needs an integer; write ${name} ${operator[0]}= 1.0`,
    );
  }
  // The target keeps its type, so only a copy of it may be widened.
  const combined = expression("binary", assignment, operator.slice(0, -1), [{ ...target }, value]);
  checkBinary(checker, combined);
  assignment.routine = combined.routine;
  if (!T.isSame(combined.type, type)) demand(checker, value, type, `the value for ${name}`);
}

/** A wrong result is no mere doubt: every compiler refuses it, and Deno's prints its own insides. */
function checkReturn(checker: Checker, statement: Simple, { owner, isBody }: Surroundings): void {
  const { value } = statement;
  const { name, type } = owner;
  if (value) checkExpression(checker, value);
  if (isBody && checker.source.isOwn(statement.start)) {
    if (value) invalid(value, "a body returns no value; assign it to an output");
  } else if (!value) {
    if (type !== T.NOTHING) {
      invalid(statement, `${name} must return ${type.name}; give return a value`);
    }
  } else if (type === T.NOTHING) {
    invalid(
      value,
      `${name} has no result; write -> ${
        value.type === T.UNKNOWN ? "f32" : T.defaultOf(value.type).name
      } after its parameters`,
    );
  } else if (!coerce(checker, value, type)) {
    invalid(value, mismatch(checker, value, type, `the result of ${name}`));
  }
}

function checkCondition(checker: Checker, condition: Expression): void {
  checkExpression(checker, condition);
  demand(checker, condition, T.BOOL, "a condition");
}

function checkStatement(checker: Checker, statement: Statement, around: Surroundings): void {
  if (isDeclaration(statement)) return checkValueDeclaration(checker, statement);
  switch (statement.kind) {
    case "block":
    case "continuing":
      return statement.body.forEach((each) => checkStatement(checker, each, around));
    case "assignment":
      return checkAssignment(checker, statement);
    case "if":
      checkCondition(checker, statement.condition);
      checkStatement(checker, statement.body, around);
      return statement.otherwise && checkStatement(checker, statement.otherwise, around);
    case "loop":
      if (statement.init) checkStatement(checker, statement.init, around);
      if (statement.condition) checkCondition(checker, statement.condition);
      if (statement.update) checkStatement(checker, statement.update, around);
      return checkStatement(checker, statement.body, {
        ...around,
        mayBreak: true,
        mayContinue: true,
      });
    case "switch": {
      const { selector, clauses } = statement;
      const type = checkExpression(checker, selector);
      if (!selector.isConstant) settleAlone(checker, selector, T.I32);
      if (type !== T.UNKNOWN && (!T.isInteger(type) || T.isLong(type))) {
        checker.object(
          selector,
          [type],
          `a switch needs i32 or u32, not ${type.name}; write u32(${checker.quote(selector)})`,
        );
      }
      for (const { selectors, body } of clauses) {
        for (const each of selectors) checkExpression(checker, each);
        if (!T.isUntyped(selector.type)) {
          selectors.forEach((each) => demand(checker, each, selector.type, "a case"));
        }
        checkStatement(checker, body, { ...around, mayBreak: true });
      }
      if (!clauses.some(({ isDefault }) => isDefault)) {
        checker.doubt(statement, "a switch needs a default; add default: {}");
      }
      return;
    }
    case "return":
      return checkReturn(checker, statement, around);
    case "break":
    case "continue":
      if (!(statement.kind === "break" ? around.mayBreak : around.mayContinue)) {
        checker.doubt(
          statement,
          `${statement.kind} needs a loop around it; write return to stop early`,
        );
      }
      return statement.value && checkCondition(checker, statement.value);
    case "evaluate":
      checkExpression(checker, statement.value!);
      return void settleAlone(checker, statement.value!);
    case "assert":
      return checkCondition(checker, statement.value!);
  }
}

/** Types one module-scope statement, after all that it uses. `body` is the function of a body. */
export function checkGlobal(
  checker: Checker,
  global: Declaration | Simple,
  body?: Declaration,
): void {
  if (!isDeclaration(global)) return checkCondition(checker, global.value!);
  const { kind, name, fields, typeName } = global;
  for (const each of [global, ...fields].flatMap((owner) => owner.attributes)) {
    for (const operand of each.operands) checkExpression(checker, operand);
  }
  for (const field of fields) checkValueDeclaration(checker, field);
  if (kind === "struct") {
    global.type = { kind, name, members: new Map(fields.map((field) => [field.name, field.type])) };
  } else if (kind !== "fn") checkValueDeclaration(checker, global);
  else {
    global.type = typeName ? checkType(checker, typeName) : T.NOTHING;
    checkStatement(checker, global.body!, { owner: global, isBody: global === body });
    if (typeName && exitsOf(global.body!) & NEXT) {
      invalid({ start: global.end - 1 }, `${name} can end without a result; add a return here`);
    }
  }
}
