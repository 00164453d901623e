// What a reproducible Gpu changes in users' code, and what it refuses.

import type { Checker, Dialect } from "../check/checker.ts";
import { invalid, refuse } from "../source.ts";
import {
  attributeOf,
  builtinOf,
  type Expression,
  isDeclaration,
  isExpression,
  type Node,
} from "../tree.ts";
import * as T from "../types.ts";
import { reproducibleRoutine, withOneNan } from "./routines.ts";

/** Builtins whose results are the adapter's own, with what to use instead. */
const ADAPTERS_OWN: readonly [names: RegExp, remedy: string][] = [
  [/^(subgroup|quad)/, "write a tile call, such as reduce_add(tile32(local_index), x)"],
  [/^(dpd[xy]|fwidth|texture(Sample|Gather))/, "work it out from textureLoad or from a buffer"],
];

function refuseAt(node: Node, what: string, remedy: string): never {
  refuse(node, `${what} differs between adapters, so a reproducible Gpu refuses it; ${remedy}`);
}

function checkOperation(checker: Checker, node: Node): void {
  const name = builtinOf(node);
  const remedy = name && ADAPTERS_OWN.find(([names]) => names.test(name))?.[1];
  if (remedy) refuseAt(node, name, remedy);
  if (name === "atomicAdd" && (node as Expression).operands[1]?.type === T.F32) {
    refuseAt(node, "the order of atomicAdd on f32", 'declare the array as a "tally"');
  }
  const builtin = isDeclaration(node) && attributeOf(node, "builtin")?.word;
  if (builtin && builtin.includes("subgroup")) refuseAt(node, builtin, "use a tile's thread_rank");

  const types = node.kind === "assignment" && node.operator !== "=" && node.target
    ? [node.target.type]
    : isExpression(node) && (name || node.kind === "binary") && name !== "bitcast"
    ? [node.type, ...node.operands.map(({ type }) => type)]
    : [];
  const bare = types.map(T.scalarOf).find((type) => type === T.F16 || type === T.F64);
  if (bare) refuseAt(node, `arithmetic on ${bare.name}`, "use f32 or double");
  const scalars = isExpression(node) && node.callee ? types.map(T.scalarOf) : [];
  if (scalars.includes(T.F32) && (scalars.includes(T.I64) || scalars.includes(T.U64))) {
    refuseAt(node, "a conversion between f32 and i64 or u64", "use longlong or ulonglong");
  }
  // An operation that the checker cannot follow would stay the adapter's.
  if (!types.includes(T.UNKNOWN) || name?.startsWith("texture")) return;
  const doubt = checker.firstDoubt;
  if (doubt) invalid({ start: doubt.offset }, doubt.reason);
  refuse(
    node,
    "a reproducible Gpu must know the types here; give each value one, as in let x: f32",
  );
}

/** A math function of the library's in either width, unless it only moves a sign. */
function isMathFunction({ library }: Checker, name: string): boolean {
  const stem = name.startsWith("d") && library.routine(`${name.slice(1)}f`)
    ? name.slice(1)
    : name.replace(/f$/, "");
  return stem !== name && stem !== "copysign" && !!library.routine(`d${stem}`);
}

function mend(checker: Checker, node: Node): void {
  if (checker.source.isOwn(node.start)) checkOperation(checker, node);
  if (isExpression(node) && node.isConstant && node.value !== undefined) {
    // Compilers differ in the functions that they work out, and some lose a subnormal.
    const isFloat = [T.F32, T.ANY_FLOAT].includes(T.scalarOf(node.type));
    if (isFloat && T.isScalarOrVector(node.type)) node.isFolded = true;
    return;
  }
  if (!isExpression(node) && node.kind !== "assignment") return;
  const { routine } = node;
  const scalarName = routine?.needs?.[0].name ?? routine?.name;
  const isOverload = routine && isExpression(node) && T.isFloat(routine.result) &&
    (node.kind === "unary" || /^(abs|min|max|sign|clamp|length)$/.test(node.text));
  node.routine = !routine
    ? reproducibleRoutine(checker.library, node, "user")
    : isOverload || isMathFunction(checker, scalarName!)
    ? withOneNan(routine)
    : routine;
}

export const REPRODUCIBLE: Dialect = { claim: () => false, mend };
