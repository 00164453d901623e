// WGSL's builtins that are not numerical, and the tile and block calls that pick their size and type.

import { isBlockRoutine } from "../../../wgsl/block/collectives.wgsl.ts";
import { invalid } from "../source.ts";
import type { Expression } from "../tree.ts";
import * as T from "../types.ts";
import type { Checker } from "./checker.ts";
import { coerce, demand, settleAlone } from "./coerce.ts";
import { elementTypeOf } from "./routines.ts";
import type { Signature } from "./signatures.ts";

const VEC4F = T.vectorOf(T.F32, 4);

const FIXED_RESULTS: readonly [names: RegExp, result: T.Type][] = [
  [/^(all|any|subgroupAll|subgroupAny|subgroupElect)$/, T.BOOL],
  [/^(arrayLength|pack\w+|dot4U8Packed|textureNum\w+)$/, T.U32],
  [/^dot4I8Packed$/, T.I32],
  [/^unpack2x/, T.vectorOf(T.F32, 2)],
  [/^unpack4x8/, VEC4F],
  [/^unpack4xI8$/, T.vectorOf(T.I32, 4)],
  [/^(unpack4xU8|subgroupBallot)$/, T.vectorOf(T.U32, 4)],
  [/^(\w+Barrier|textureStore|atomicStore)$/, T.NOTHING],
];

function atomicResult(checker: Checker, { text: name, operands }: Expression): T.Type {
  const [pointer, ...values] = operands;
  const atomic = pointer.type.element;
  if (pointer.type === T.UNKNOWN || atomic === T.UNKNOWN) return T.UNKNOWN;
  if (pointer.type.kind !== "pointer" || atomic?.kind !== "atomic") {
    const remedy = pointer.type.kind === "atomic"
      ? `write &${checker.quote(pointer)}`
      : 'declare the array in buffers as "atomic<u32>" or "atomic<i32>"';
    invalid(
      pointer,
      `${name} needs a pointer to an atomic, but got ${pointer.type.name}; ${remedy}`,
    );
  }
  const scalar = atomic.element!;
  for (const value of values) demand(checker, value, scalar, `the value of ${name}`);
  if (name !== "atomicCompareExchangeWeak") return scalar;
  const members = new Map([["old_value", scalar], ["exchanged", T.BOOL]]);
  return { kind: "struct", name: `the result of ${name}`, members };
}

function computedResult(checker: Checker, call: Expression, template?: T.Type): T.Type {
  const { text: name, operands } = call;
  if (operands.length === 0) return T.UNKNOWN;
  if (name.startsWith("atomic")) return atomicResult(checker, call);
  const [first] = operands;
  if (name === "workgroupUniformLoad") {
    const held = first.type.element ?? T.UNKNOWN;
    return held.kind === "atomic" ? held.element! : held;
  }
  const library = [template, ...operands.map(({ type }) => type)].find((type) =>
    type && T.isLibraryNumber(type)
  );
  if (library) {
    const remedy = name === "bitcast"
      ? "write x.bits and double(bits) for a double, or x.lo and x.hi"
      : /^(subgroup|quad)/.test(name)
      ? "write a tile call, such as reduce_add(tile32(local_index), x)"
      : "convert it first";
    invalid(call, `${name} does not take ${library.name}; ${remedy}`);
  }
  if (name === "bitcast") return template ?? T.UNKNOWN;
  if (/^(subgroup|quad)/.test(name)) return settleAlone(checker, first);
  if (first.type.kind === "matrix" && name === "determinant") return T.scalarOf(first.type);
  if (first.type.kind === "matrix" && name === "transpose") {
    return T.matrixOf(T.scalarOf(first.type), first.type.element!.count!, first.type.count!);
  }
  const texel = first.type.kind === "opaque" && /^texture(Load|Sample)/.test(name) &&
    first.type.element;
  return texel ? T.vectorOf(texel, 4) : T.UNKNOWN;
}

/** Types a call of any other builtin. `template` is the type in its angle brackets. */
export function checkOtherBuiltin(checker: Checker, call: Expression, template?: T.Type): void {
  const { text: name, operands } = call;
  const computed = computedResult(checker, call, template);
  call.type = FIXED_RESULTS.find(([names]) => names.test(name))?.[1] ?? computed;
  call.isConstant &&= !/^(subgroup|quad|texture)|Barrier$/.test(name);
  for (const operand of operands) coerce(checker, operand, T.UNKNOWN);
  if ((name === "all" || name === "any") && operands.length === 1) {
    demand(checker, operands[0], T.withScalar(operands[0].type, T.BOOL), `the argument of ${name}`);
  }
  if (name === "arrayLength" && operands[0]?.type.kind === "array") {
    checker.doubt(operands[0], `arrayLength needs a pointer; write &${checker.quote(operands[0])}`);
  }
}

/** The size of a tile of this type, if it is one. */
export function tileSizeOf(type: T.Type): number | undefined {
  return type.isLibrary && Number(/^thread_block_tile_(\d+)$/.exec(type.name)?.[1]) || undefined;
}

/** The routine among those that start with `stem` which takes `value`. */
function overloadFor(checker: Checker, name: string, stem: string, value?: Expression) {
  const type = value ? settleAlone(checker, value) : T.F32;
  if (type === T.UNKNOWN) return undefined;
  return checker.library.routine(`${stem}_${elementTypeOf(type)}`) ??
    invalid(value!, `${name} cannot take ${type.name}; give it one 32- or 64-bit number`);
}

/** The routine that `shfl_down(t, v, 1)` or `block_reduce_add(v)` stands for, if it is such a call. */
export function tileOrBlockRoutine(checker: Checker, call: Expression): Signature | undefined {
  const { library } = checker;
  const { text: name, operands: [tile, value] } = call;
  if (isBlockRoutine(name) && library.routine(`${name}_f32`)) {
    return overloadFor(checker, name, name, call.operands[0]);
  }
  if (tile?.type.isLibrary && tile.type.name === "thread_group") {
    return library.routine(`group_${name}`);
  }
  const size = tile && tileSizeOf(tile.type);
  if (!size) return undefined;
  const stem = `tile${size}_${name}`;
  if (!library.routine(`${stem}_f32`)) return library.routine(stem);
  return overloadFor(checker, name, stem, value);
}
