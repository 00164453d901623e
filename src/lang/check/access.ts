// Members and elements.

import { invalid } from "../source.ts";
import type { Expression } from "../tree.ts";
import * as T from "../types.ts";
import type { Value } from "../values.ts";
import type { Checker } from "./checker.ts";
import { postpone, settleAlone, wrap } from "./coerce.ts";
import { COMPONENTS, generated } from "./routines.ts";

const WORDS = new Map([["lo", T.U32], ["hi", T.U32]]);
const INNER_MEMBERS = new Map([
  [T.DOUBLE, new Map([["bits", T.vectorOf(T.U32, 2)]])],
  [T.LONGLONG, WORDS],
  [T.ULONGLONG, WORDS],
]);

/** The type that an access looks into: a pointer is followed by itself. */
function containerOf(access: Expression): T.Type {
  const [{ type, memory }] = access.operands;
  access.memory = memory;
  return type.kind === "pointer" ? type.element! : type;
}

/** Reads from a library vector through a routine, since WGSL sees a struct there. */
function readThrough(
  checker: Checker,
  access: Expression,
  name: string,
  result: T.Type,
  text: string,
): void {
  const [base, index] = access.operands;
  if (base.type.kind === "pointer") {
    invalid(base, `this needs the value, not the pointer; write (*${checker.quote(base)})`);
  }
  const params = index ? [base.type, index.type] : [base.type];
  access.routine = generated(`lw_${base.type.name}_${name}`, params, result, text);
  access.memory = undefined;
}

function swizzleType(checker: Checker, access: Expression, vector: T.Type): T.Type | undefined {
  const { text, operands: [base] } = access;
  const letters = /^[rgba]+$/.test(text) ? "rgba" : "xyzw";
  const picks = [...text].map((letter) => letters.indexOf(letter));
  if (picks.length > 4 || picks.some((pick) => pick < 0 || pick >= vector.count!)) return undefined;
  const type = picks.length === 1 ? vector.element! : T.vectorOf(vector.element!, picks.length);
  const values = base.value && picks.map((pick) => (base.value as Value[])[pick]);
  access.value = values && picks.length === 1 ? values[0] : values;
  if (T.isLibraryNumber(vector) && !COMPONENTS.includes(text)) {
    const parts = picks.map((pick) => `a0.${COMPONENTS[pick]}`).join(", ");
    readThrough(checker, access, text, type, picks.length === 1 ? parts : `${type.name}(${parts})`);
  }
  return type;
}

export function checkMember(checker: Checker, access: Expression): void {
  const { text: name, operands: [base] } = access;
  const container = containerOf(access);
  const members = container.members ?? INNER_MEMBERS.get(container);
  const type = container.kind === "vector"
    ? swizzleType(checker, access, container)
    : members?.get(name);
  if (container.members && type && base.value) {
    access.value = (base.value as Value[])[[...container.members.keys()].indexOf(name)];
  }
  access.type = type ?? T.UNKNOWN;
  if (T.isUntyped(access.type)) {
    postpone(checker, access, [base], () => checkMember(checker, access));
  }
  if (type || container === T.UNKNOWN) return;
  const names = container.kind === "vector"
    ? COMPONENTS.slice(0, container.count)
    : [...members?.keys() ?? []];
  const remedy = container.kind === "array"
    ? name === "length" ? `write arrayLength(&${checker.quote(base)})` : "take one element first"
    : names.length > 0 && !container.isLibrary
    ? `write one of ${names.slice(0, 12).join(", ")}`
    : `remove .${name}`;
  const at = { start: access.end - name.length };
  checker.object(at, [container], `${container.name} has no member ${name}; ${remedy}`);
}

/** What is wrong with `index`, if it is a constant that lies outside `container`. */
export function rangeFault({ value }: Expression, { count }: T.Type): string | undefined {
  if (typeof value !== "bigint" || (value >= 0n && value < (count ?? Infinity))) return undefined;
  return `the index ${value} is out of range; write one from 0 ${count ? `to ${count - 1}` : "up"}`;
}

function checkIndexValue(checker: Checker, index: Expression, container: T.Type): void {
  const type = settleAlone(checker, index, T.U32);
  if (T.isLong(type)) {
    // An index past 32 bits must not wrap round into the array.
    wrap(
      index,
      generated(`lw_${type.name}_index`, [type], T.U32, "select(a0.lo, 0xffffffffu, a0.hi != 0u)"),
    );
  } else if (type !== T.UNKNOWN && (type.kind !== "scalar" || !T.isInteger(type))) {
    const remedy = `write u32(${checker.quote(index)})`;
    checker.object(
      index,
      container.kind === "vector" ? [type, container] : [type],
      `an index must be an integer, but is ${type.name}; ${remedy}`,
    );
  }
  const fault = rangeFault(index, container);
  if (fault) checker.doubt(index, fault);
}

export function checkIndex(checker: Checker, access: Expression): void {
  const [base, index] = access.operands;
  const container = containerOf(access);
  checkIndexValue(checker, index, container);
  if (!/^(array|vector|matrix|unknown)$/.test(container.kind)) {
    invalid(
      access,
      `${checker.quote(base)} is ${container.name}, which has no elements; remove the [...]`,
    );
  }
  access.type = container.element ?? T.UNKNOWN;
  if (base.value && typeof index.value === "bigint") {
    access.value = (base.value as Value[])[Number(index.value)];
  }
  if (T.isUntyped(access.type)) {
    postpone(checker, access, [base], () => checkIndex(checker, access));
  }
  if (container.kind !== "vector" || container.element !== T.DOUBLE) return;
  const components = COMPONENTS.slice(0, container.count);
  if (typeof index.value === "bigint") {
    const text = components[Number(index.value)] ??
      invalid(index, `${container.name} has no component ${index.value}`);
    Object.assign(access, { kind: "member", text, operands: [base] });
  } else if (index.type !== T.UNKNOWN) {
    const choice = components.slice(1).reduce(
      (rest, component, k) => `lw_double_select(${rest}, a0.${component}, a1 == ${k + 1})`,
      "a0.x",
    );
    readThrough(checker, access, `at_${index.type.name}`, T.DOUBLE, choice);
  }
}
