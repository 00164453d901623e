// Calls whose arguments share one scalar: WGSL's numerical builtins and CUDA's names without a
// suffix. On the library's types, each becomes one of its routines.

import { geometryValue } from "../reproducible/constants.ts";
import { invalid } from "../source.ts";
import type { Expression, Routine } from "../tree.ts";
import * as T from "../types.ts";
import { builtinValue } from "../values.ts";
import type { Checker } from "./checker.ts";
import {
  coerce,
  coerceAll,
  demand,
  howToConvert,
  objectToMix,
  postpone,
  settleAlone,
} from "./coerce.ts";
import { routineFor } from "./operators.ts";
import { byComponent } from "./routines.ts";

interface Rule {
  readonly arity: number;
  readonly takes: "floats" | "integers" | "numbers" | "anything";
  /** The name of the f32 routine, where this is not a builtin. */
  readonly single?: string;
}

const rules = (arity: number, takes: Rule["takes"], names: string): [string, Rule][] =>
  names.split(/\s+/).map((name) => [name, { arity, takes }]);

const BUILTINS = new Map([
  ...rules(
    1,
    "floats",
    `acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract frexp inverseSqrt
    length log log2 modf normalize quantizeToF16 radians round saturate sin sinh sqrt tan tanh trunc
    dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine`,
  ),
  ...rules(2, "floats", "atan2 cross distance ldexp pow reflect step"),
  ...rules(3, "floats", "faceForward fma mix refract smoothstep"),
  ...rules(1, "numbers", "abs sign"),
  ...rules(2, "numbers", "dot max min"),
  ...rules(3, "numbers", "clamp"),
  ...rules(3, "anything", "select"),
  ...rules(
    1,
    "integers",
    "countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits",
  ),
  ...rules(3, "integers", "extractBits"),
  ...rules(4, "integers", "insertBits"),
]);

/** The trailing arguments that have a scalar of their own. */
const TRAILING = new Map([
  ["select", [T.BOOL]],
  ["ldexp", [T.I32]],
  ["extractBits", [T.U32, T.U32]],
  ["insertBits", [T.U32, T.U32]],
]);

/** Where a routine's name is not the operation's own. */
const OPERATIONS = new Map(Object.entries({
  inverseSqrt: "rsqrt",
  fabs: "abs",
  fmin: "min",
  fmax: "max",
  round: "rint",
  frexp: "frexp_parts",
  modf: "modf_parts",
}));

const GEOMETRY = /^(cross|distance|dot|faceForward|length|normalize|reflect|refract)$/;
const GIVES_SCALAR = /^(distance|dot|length)$/;

/** How `name` is typed, if it is one of these calls. */
export function numericalRule({ library }: Checker, name: string): Rule | undefined {
  if (BUILTINS.has(name)) return BUILTINS.get(name);
  const single = library.routine(`${name}f`);
  if (!single || !library.routine(`d${OPERATIONS.get(name) ?? name}`)) return undefined;
  return { arity: single.params.length, takes: "floats", single: single.name };
}

/** The library's routine for `call` on `scalar`, in the shapes of its arguments. */
function libraryRoutine(
  checker: Checker,
  call: Expression,
  scalar: T.Type,
): Routine | undefined {
  const { text: name, operands } = call;
  const shapes = operands.map(({ type }) => type);
  const operation = (OPERATIONS.get(name) ?? name).replace(
    /[A-Z]/g,
    (letter) => `_${letter.toLowerCase()}`,
  );
  if (GEOMETRY.test(name) && shapes[0].kind === "vector") {
    const fused = checker.contract ? "contracted_" : "";
    return checker.library.routine(`lw_${fused}${shapes[0].name}_${operation}`);
  }
  const routine = routineFor(checker, scalar, operation);
  const isWhole = routine?.result.kind !== "scalar" && shapes.some(({ kind }) => kind === "vector");
  return routine && !isWhole ? byComponent(routine, shapes) : undefined;
}

function resultOf(name: string, shape: T.Type): T.Type {
  if (name !== "frexp" && name !== "modf") {
    return GIVES_SCALAR.test(name) ? T.scalarOf(shape) : shape;
  }
  const second: [string, T.Type] = name === "modf"
    ? ["whole", shape]
    : ["exp", T.withScalar(shape, T.I32)];
  return {
    kind: "struct",
    name: `the result of ${name}`,
    members: new Map([["fract", shape], second]),
  };
}

function scalarFor(checker: Checker, call: Expression, rule: Rule, shared: Expression[]): T.Type {
  const { text: name } = call;
  const types = shared.map(({ type }) => type);
  const unfit = shared.find(({ type }) =>
    type !== T.UNKNOWN && (!T.isScalarOrVector(type) ||
      (rule.takes === "floats" && !T.isFloat(type) && !T.isUntyped(type)) ||
      (rule.takes === "integers" && !T.isInteger(type)) ||
      (rule.takes === "numbers" && !T.isNumeric(type)))
  );
  if (unfit) {
    const other = types.find((type) => T.isFloat(type) && !T.isUntyped(type));
    const wanted = rule.takes === "integers" ? T.U32 : T.scalarOf(other ?? T.F32);
    const remedy = name === "select" ? "use if and else" : howToConvert(
      checker,
      unfit,
      unfit.type.kind === "vector" ? T.withScalar(unfit.type, wanted) : wanted,
    );
    return checker.object(unfit, types, `${name} cannot take ${unfit.type.name}; ${remedy}`);
  }
  let scalar = T.commonScalar(types);
  if (scalar === T.ANY_INTEGER && rule.takes === "floats") scalar = T.ANY_FLOAT;
  // What gives no number cannot wait for a place to say which.
  const givesNumber = !/^(frexp|modf|ilogb|sincos\w*|is\w+|signbit)$/.test(name);
  if (scalar && !givesNumber && (rule.single || !call.isConstant)) scalar = T.defaultOf(scalar);
  if (scalar === T.UNKNOWN) shared.forEach((operand) => coerce(checker, operand, T.UNKNOWN));
  else if (!scalar || !coerceAll(checker, shared, scalar)) {
    return objectToMix(checker, call, name, shared);
  }
  return scalar;
}

/** Types such a call, whose arguments have their types. */
export function checkNumerical(checker: Checker, call: Expression, rule: Rule): void {
  const { text: name, operands } = call;
  if (operands.length !== rule.arity) {
    const reason =
      `${name} takes ${rule.arity}, not ${operands.length}, arguments; write that many`;
    checker.object(call, operands.map(({ type }) => type), reason);
    return;
  }
  const trailing = TRAILING.get(name) ?? [];
  const shared = operands.slice(0, operands.length - trailing.length);
  trailing.forEach((scalar, k) => {
    const operand = operands[shared.length + k];
    const isSwapped = name === "select" && shared[0].type === T.BOOL && operand.type !== T.BOOL;
    if (isSwapped) {
      checker.object(
        call,
        [operand.type],
        "select's condition comes last; write select(if_false, if_true, condition)",
      );
    }
    if (!operand.isConstant) settleAlone(checker, operand, scalar);
    demand(checker, operand, T.withScalar(operand.type, scalar), `the last argument of ${name}`);
  });
  const scalar = scalarFor(checker, call, rule, shared);
  if (scalar === T.UNKNOWN) return;
  // WGSL has no such call, but Deno's compiler lets it through and then ends the process.
  if (name === "sign" && (scalar === T.U32 || scalar === T.U64)) {
    invalid(call, `${scalar.name} has no sign; write min(${checker.quote(operands[0])}, 1)`);
  }
  const shapes = operands.map(({ type }) => type).filter(({ kind }) => kind === "vector");
  if (shapes.some(({ count }) => count !== shapes[0].count)) {
    checker.object(
      call,
      [scalar],
      `${name} cannot mix vectors of different sizes; give them one size`,
    );
    return;
  }
  call.type = resultOf(name, T.withScalar(shapes[0] ?? scalar, scalar));
  call.isConstant &&= !rule.single;
  if (call.isConstant) {
    const values = operands.map(({ value }) => value);
    const { reproducible } = checker.catalog.target;
    call.value = builtinValue(name, values, scalar, reproducible) ??
      (reproducible ? geometryValue(name, values, scalar) : undefined);
  }

  if (
    shapes.length > 0 && rule.single &&
    checker.library.routine(rule.single)!.result.kind === "vector"
  ) {
    invalid(
      call,
      `${name} gives two results, so it cannot take ${shapes[0].name}; call it on each component`,
    );
  }
  if (T.isLibraryNumber(scalar)) {
    const routine = libraryRoutine(checker, call, scalar) ??
      invalid(
        call,
        `${name} does not take ${shared[0].type.name}; convert it, as in ${name}(${
          T.isFloat(scalar) ? "f32" : "u32"
        }(...))`,
      );
    operands.forEach((operand, k) =>
      demand(checker, operand, routine.params[k], `each argument of ${name}`)
    );
    [call.routine, call.type] = [routine, routine.result];
  } else if (rule.single) {
    if (!T.isUntyped(scalar)) {
      shared.forEach((each) =>
        demand(checker, each, T.withScalar(each.type, T.F32), `each argument of ${name}`)
      );
    }
    call.routine = byComponent(
      checker.library.routine(rule.single)!,
      operands.map(({ type }) => type),
    );
    if (!T.isUntyped(scalar)) call.type = call.routine.result;
  }
  if (T.isUntyped(call.type)) {
    postpone(checker, call, shared, () => checkNumerical(checker, call, rule));
  }
}
