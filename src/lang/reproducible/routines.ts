// Finds, for each operation on f32, the routine that gives the same bits on every adapter.

import type { FloatCare } from "../../../wgsl/library.ts";
import { byComponent, conversion, generated } from "../check/routines.ts";
import type { Signatures } from "../check/signatures.ts";
import { builtinOf, type Expression, isExpression, type Node, type Routine } from "../tree.ts";
import * as T from "../types.ts";

/** Whose code it is: a user's, or the library's with the care that its module asks for. */
export type Author = "user" | Exclude<FloatCare, "none">;

const OPERATORS = new Map(Object.entries({ "+": "add", "-": "sub", "*": "mul", "/": "div" }));

/** Where the routine is neither `lw_ieee_` and the name, nor the name and an f. */
export const FLOAT_ROUTINES: ReadonlyMap<string, string> = new Map(Object.entries({
  abs: "fabsf",
  min: "fminf",
  max: "fmaxf",
  inverseSqrt: "rsqrtf",
  round: "rintf",
  "%": "fmodf",
  "<": "lw_float_lt",
  "<=": "lw_float_le",
  ">": "lw_float_gt",
  ">=": "lw_float_ge",
  "==": "lw_float_eq",
  "!=": "lw_float_ne",
}));

/** The library's own code asks no more of these than WGSL promises. */
const IN_LIBRARY = new Map(Object.entries({ fma: "unfused", inverseSqrt: "estimate_rsqrt" }));

/** Every adapter gets these right on normal numbers. */
const EXACT_ON_NORMALS = /^(abs|min|max|floor|round|[<>]=?|[=!]=)$/;

/** An untyped float that has no value is worked out at run time, as an f32. */
const isSingle = (type: T.Type): boolean =>
  type.kind !== "array" && [T.F32, T.ANY_FLOAT].includes(T.scalarOf(type));

function spelt(type: T.Type): string {
  return T.withScalar(type, T.F32).name.replace("<f32>", "f");
}

/** `routine`, giving the one NaN in place of any. */
export function withOneNan(routine: Routine): Routine {
  const { name, params, result } = routine;
  if (!T.isScalarOrVector(result) || ![T.F32, T.DOUBLE].includes(T.scalarOf(result))) {
    return routine;
  }
  const scalar = T.scalarOf(result);
  const settle = byComponent(
    {
      name: `lw_${scalar === T.F32 ? "float" : "double"}_one_nan`,
      params: [scalar],
      result: scalar,
    },
    [result],
  );
  const call = `${settle.name}(${name}(${params.map((_, k) => `a${k}`).join(", ")}))`;
  return { ...generated(`lw_one_nan_${name}`, params, result, call), needs: [settle, routine] };
}

function operationRoutine(
  library: Signatures,
  operation: string,
  types: readonly T.Type[],
  author: Author,
): Routine | undefined {
  if (/^(select|bitcast|transpose)$/.test(operation)) return undefined;
  if (author === "light" && EXACT_ON_NORMALS.test(operation)) return undefined;
  const name = OPERATORS.get(operation) ??
    (author === "user" ? undefined : IN_LIBRARY.get(operation)) ?? operation;
  const whole = library.routine(`lw_ieee_${name}_${spelt(types[0])}`) ??
    library.routine(`lw_ieee_${name}_${types.map(spelt).join("_")}`);
  if (whole) return whole;
  const own = (author === "light" ? library.routine(`lw_light_${name}`) : undefined) ??
    library.routine(`lw_ieee_${name}`);
  if (own) return /^(un)?pack/.test(name) ? own : byComponent(own, types);
  const routine = library.routine(FLOAT_ROUTINES.get(name) ?? `${name}f`);
  return routine && byComponent(withOneNan(routine), types);
}

function conversionRoutine(library: Signatures, { callee, operands }: Expression, author: Author) {
  if (operands.length !== 1 || callee!.type.kind !== operands[0].type.kind) return undefined;
  const [from, to] = [operands[0].type, callee!.type].map(T.scalarOf);
  const isWord = (type: T.Type) => type === T.I32 || type === T.U32;
  const routine = isWord(from) && to === T.F32
    ? conversion(from, to)
    : from !== T.F32 || author === "light"
    ? undefined
    : isWord(to)
    ? conversion(from, to)
    : to === T.BOOL && library.routine("lw_ieee_to_bool");
  return routine && T.isScalarOrVector(callee!.type)
    ? byComponent(routine, [callee!.type])
    : undefined;
}

/** The routine to put in place of `node`, if that is one of WGSL's own operations on f32. */
export function reproducibleRoutine(
  library: Signatures,
  node: Node,
  author: Author,
): Routine | undefined {
  if (node.kind === "assignment") {
    const { target, operator, value } = node;
    return target && operator !== "=" && isSingle(target.type)
      ? operationRoutine(library, operator.slice(0, -1), [target.type, value.type], author)
      : undefined;
  }
  if (!isExpression(node) || node.routine || node.operands.length === 0) return undefined;
  const { kind, text, operands, callee } = node;
  if (callee && callee.type !== T.UNKNOWN) return conversionRoutine(library, node, author);
  const types = operands.map(({ type }) => type);
  if (kind === "unary") {
    return text === "-" && isSingle(node.type)
      ? operationRoutine(library, "neg", types, author)
      : undefined;
  }
  const isOnFloats = types.some(isSingle) || isSingle(node.type);
  return isOnFloats && (kind === "binary" || builtinOf(node))
    ? operationRoutine(library, text, types, author)
    : undefined;
}
