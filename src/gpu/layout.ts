// Where WGSL puts the parts of a value in storage.

import { STATE_BYTES } from "../../wgsl/random/states.ts";
import { WGSL_TYPES } from "../core/literal.ts";
import { checkInteger, SCALARS, type ScalarType, show } from "../core/values.ts";
import { roundUp } from "../run/spans.ts";
import type { Fields, Struct } from "./struct.ts";

const MAX_BYTES = 2 ** 14;
const MAX_DEPTH = 8;

/** A struct's member, with its offset in bytes. */
export interface Member {
  readonly key: string;
  readonly layout: Layout;
  readonly offset: number;
}

export type Shape =
  | { readonly kind: "scalar"; readonly type: ScalarType }
  | { readonly kind: "state" }
  | { readonly kind: "vector" | "array"; readonly element: Layout; readonly count: number }
  | { readonly kind: "struct"; readonly members: readonly Member[] };

export type Layout = Shape & {
  /** Its type in WGSL. */
  readonly name: string;
  readonly size: number;
  readonly align: number;
  readonly depth: number;
  readonly hasState: boolean;
  /** The declarations of the structs in it, by name, each after those that it uses. */
  readonly structs: ReadonlyMap<string, string>;
};

const LEAF = { depth: 0, hasState: false, structs: new Map() };

function scalar(type: ScalarType): Layout {
  const size = type.endsWith("64") ? 8 : 4;
  return { ...LEAF, kind: "scalar", type, name: WGSL_TYPES[type], size, align: size };
}

function vectors(count: number): Layout[] {
  const of = (name: string, type: ScalarType, align: number): Layout => {
    const element = scalar(type);
    return { ...LEAF, kind: "vector", element, count, name, size: count * element.size, align };
  };
  return [
    ...(["f32", "i32", "u32"] as const).map((type) =>
      of(`vec${count}${type[0]}`, type, count === 2 ? 8 : 16)
    ),
    of(`double${count}`, "f64", count === 3 ? 8 : 16),
  ];
}

const NAMED = new Map<unknown, Layout>([
  ...SCALARS.map((type) => [type, scalar(type)] as const),
  ...[2, 3, 4].flatMap(vectors).map((layout) => [layout.name, layout] as const),
  ...Object.entries(STATE_BYTES).map(([name, size]) =>
    [name, { ...LEAF, kind: "state", name, size, align: 16, hasState: true }] as const
  ),
]);

const structLayouts = new WeakMap<object, Layout>();

export const isStruct = (value: unknown): value is Struct => structLayouts.has(value as object);

/** The distance between the elements of an array of these. */
export const strideOf = ({ size, align }: Layout): number => roundUp(size, align);

function checkLimits(what: string, size: number, depth: number): void {
  if (size > MAX_BYTES) {
    throw new RangeError(`${what} takes ${size} bytes; the limit is ${MAX_BYTES}`);
  }
  if (depth > MAX_DEPTH) {
    throw new RangeError(`${what} nests ${depth} deep; the limit is ${MAX_DEPTH}`);
  }
}

/** The layout of `type`, if it is a field's type. `above` counts the arrays that it stands in. */
export function layoutOf(what: string, type: unknown, above: number = 0): Layout {
  const known = NAMED.get(type) ?? structLayouts.get(type as object);
  if (known) return known;
  if (!Array.isArray(type) || type.length !== 2) {
    const names = [...NAMED.keys()].map(show).join(", ");
    throw new TypeError(
      `${what} must be a struct, [type, length] or one of ${names}; got ${show(type)}`,
    );
  }
  checkLimits(what, 0, above + 1);
  const element = layoutOf(what, type[0], above + 1);
  const count = checkInteger(`${what} has a length that`, type[1], 1, MAX_BYTES / 4);
  const [size, depth] = [count * strideOf(element), element.depth + 1];
  checkLimits(what, size, depth);
  const { align, hasState, structs } = element;
  const name = `array<${element.name}, ${count}>`;
  return { kind: "array", element, count, name, size, align, depth, hasState, structs };
}

/** The declarations that `layouts` need. Two different structs cannot share a name. */
export function structsOf(layouts: readonly Layout[]): Map<string, string> {
  const all = new Map<string, string>();
  for (const [name, text] of layouts.flatMap(({ structs }) => [...structs])) {
    if ((all.get(name) ?? text) !== text) {
      throw new TypeError(`Two different structs are called ${name}; give one another name`);
    }
    all.set(name, text);
  }
  return all;
}

/** Lays out a struct whose names are checked, and gives the public object that stands for it. */
export function registerStruct(
  name: string,
  fields: Fields,
  parts: readonly Omit<Member, "offset">[],
): Struct {
  let end = 0;
  const members = parts.map(({ key, layout }) => {
    const offset = roundUp(end, layout.align);
    end = offset + layout.size;
    return { key, layout, offset };
  });
  const layouts = members.map(({ layout }) => layout);
  const align = Math.max(...layouts.map(({ align }) => align));
  const [size, depth] = [roundUp(end, align), 1 + Math.max(...layouts.map(({ depth }) => depth))];
  checkLimits(`The struct ${name}`, size, depth);
  const text = `struct ${name} { ${
    members.map(({ key, layout }) => `${key}: ${layout.name}`).join(", ")
  } }`;
  const hasState = layouts.some(({ hasState }) => hasState);
  const own: Layout = {
    kind: "struct",
    members,
    name,
    size,
    align,
    depth,
    hasState,
    structs: new Map([[name, text]]),
  };
  const structs = structsOf([...layouts, own]);

  const made = Object.freeze({
    name,
    fields: Object.freeze(fields),
    byteLength: size,
    offsets: Object.freeze(Object.fromEntries(members.map(({ key, offset }) => [key, offset]))),
    wgsl: [...structs.values()].join("\n"),
  });
  structLayouts.set(made, { ...own, structs });
  return made;
}
