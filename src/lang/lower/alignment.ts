// naga forgets a struct's `@align` attributes when that struct is a member of another, and so packs
// a `ulonglong` or a `double2` closer than WGSL does. Such members are given their alignment outright.
// https://github.com/gfx-rs/wgpu/issues/4377

import { attributeOf, type Declaration } from "../tree.ts";
import * as T from "../types.ts";

interface Alignment {
  readonly bytes: number;
  /** An attribute somewhere inside has a part in it. */
  readonly isAttributed: boolean;
}

const ofStructs = new WeakMap<T.Type, Alignment>();

function greatest(all: readonly Alignment[]): Alignment {
  return {
    bytes: all.reduce((most, { bytes }) => Math.max(most, bytes), 1),
    isAttributed: all.some(({ isAttributed }) => isAttributed),
  };
}

function alignmentOf(type: T.Type): Alignment {
  if (type.members) {
    return ofStructs.get(type) ?? greatest([...type.members.values()].map(alignmentOf));
  }
  if (!type.element) {
    return { bytes: type === T.F16 ? 2 : 4 * T.wordsOf(type), isAttributed: T.isLong(type) };
  }
  const inner = alignmentOf(type.element);
  if (type.kind !== "vector") return inner;
  if (type.element === T.DOUBLE) {
    return type.count === 3 ? inner : { bytes: 16, isAttributed: true };
  }
  return { ...inner, bytes: inner.bytes * (type.count === 2 ? 2 : 4) };
}

/** The members that need an `@align`, with its value. Among `ordered`, inner structs come first. */
export function missingAlignments(ordered: readonly Declaration[]): Map<Declaration, number> {
  const missing = new Map<Declaration, number>();
  for (const { type, fields } of ordered.filter(({ kind }) => kind === "struct")) {
    const members = fields.map((member): Alignment => {
      const own = alignmentOf(member.type);
      const given = attributeOf(member, "align");
      if (given) {
        return { bytes: Number(given.operands[0]?.value ?? own.bytes), isAttributed: true };
      }
      if (own.isAttributed) missing.set(member, own.bytes);
      return own;
    });
    ofStructs.set(type, greatest(members));
  }
  return missing;
}
