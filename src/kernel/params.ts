// The parameters that users declare. They travel as words, since a uniform cannot hold every layout.

import { fromBits } from "../core/literal.ts";
import { type Layout, strideOf } from "../gpu/layout.ts";
import { encodeAt } from "../gpu/objects.ts";
import type { ParamType as WordsType } from "../run/params.ts";
import type { AnyParamType } from "./types.ts";

export interface ParamSlot {
  readonly name: string;
  readonly type: AnyParamType;
  readonly layout: Layout;
  /** Its name among the shader's parameters, which is not that of an array or a routine. */
  readonly field: string;
}

/** An array stays where it is, and each element is read when it is needed. */
export const isArray = ({ layout }: ParamSlot): boolean => layout.kind === "array";

export function wordsTypeOf(slot: ParamSlot): WordsType {
  const { size } = slot.layout;
  if (size > 16 || isArray(slot)) return ["vec4u", Math.ceil(size / 16)];
  return size > 8 ? "vec4u" : "vec2u";
}

export function wordsOfParam({ name, layout }: ParamSlot, value: unknown): Uint32Array {
  const words = new Uint32Array(layout.size / 4);
  encodeAt(`The parameter ${name}`, layout, value, words, 0);
  return words;
}

/** The name under which generated code knows a user's struct, which may also be a routine's. */
export const aliasOf = (stem: string, name: string): string => `${stem}struct_${name}`;

function typeName(stem: string, layout: Layout): string {
  if (layout.kind === "array") return `array<${typeName(stem, layout.element)}, ${layout.count}>`;
  return layout.kind === "struct" ? aliasOf(stem, layout.name) : layout.name;
}

/** WGSL for a value of `layout` that starts at word `at`. */
function decoded(
  stem: string,
  layout: Layout,
  word: (at: number) => string,
  at: number = 0,
): string {
  if (layout.kind === "scalar") {
    return fromBits(
      layout.type,
      layout.size === 8 ? `vec2u(${word(at)}, ${word(at + 1)})` : word(at),
    );
  }
  const parts = "element" in layout
    ? Array.from(
      { length: layout.count },
      (_, k) => ({ layout: layout.element, offset: k * strideOf(layout.element) }),
    )
    : "members" in layout
    ? layout.members
    : [];
  const values = parts.map((part) => decoded(stem, part.layout, word, at + part.offset / 4));
  return `${typeName(stem, layout)}(${values.join(", ")})`;
}

/** WGSL for a parameter's whole value. */
export function valueOfParam(stem: string, slot: ParamSlot): string {
  const words = `${stem}params.${slot.field}`;
  const isVector = typeof wordsTypeOf(slot) === "string";
  return decoded(
    stem,
    slot.layout,
    (at) => isVector ? `${words}[${at}]` : `${words}[${at >> 2}][${at & 3}]`,
  );
}

/** The functions of an array parameter's view, whose names start with `own`. */
export function viewOfParam(stem: string, own: string, { layout, field }: ParamSlot): string {
  if (layout.kind !== "array") return "";
  const { element, count } = layout;
  const word = (at: number): string =>
    `${stem}params.${field}[(at + ${at}u) / 4u][(at + ${at}u) % 4u]`;
  return `
fn ${own}load(index: u32) -> ${typeName(stem, element)} {
  let at = min(index, ${count - 1}u) * ${strideOf(element) / 4}u;
  return ${decoded(stem, element, word)};
}

fn ${own}whole() -> ${typeName(stem, layout)} {
  var whole: ${typeName(stem, layout)};
  for (var index = 0u; index < ${count}u; index++) { whole[index] = ${own}load(index); }
  return whole;
}`;
}
