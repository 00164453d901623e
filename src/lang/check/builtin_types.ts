import type { Expression } from "../tree.ts";
import * as T from "../types.ts";

const SCALARS = new Map(T.WGSL_SCALARS.map((type) => [type.name, type]));

/** The shape that a name such as `vec3f`, `vec3` or `mat2x4` has, and its scalar if it says one. */
export function shapeNamed(
  text: string,
): { of: (scalar: T.Type) => T.Type; scalar?: T.Type } | undefined {
  const [, columns, rows, suffix] = /^(?:vec|mat([234])x)([234])([fhiu]?)$/.exec(text) ?? [];
  if (!rows) return undefined;
  const of = (scalar: T.Type) =>
    columns && scalar !== T.UNKNOWN
      ? T.matrixOf(scalar, Number(columns), Number(rows))
      : T.vectorOf(scalar, Number(rows));
  return { of, scalar: T.SUFFIXES[suffix] };
}

/** The predeclared type that `name` spells out in full, if it is one. */
export function builtinType(
  { text, operands }: Expression,
  typeOf: (name: Expression) => T.Type,
  countOf: (size: Expression) => number | undefined,
): T.Type | undefined {
  if (SCALARS.has(text)) return SCALARS.get(text);
  const [first, second, third] = operands;
  const shape = shapeNamed(text);
  if (shape && (shape.scalar || first)) {
    const scalar = shape.scalar ?? typeOf(first);
    return scalar.kind === "scalar" ? shape.of(scalar) : T.UNKNOWN;
  }
  if (text === "array" && first) return T.arrayOf(typeOf(first), second && countOf(second));
  if (text === "atomic" && first) {
    const element = typeOf(first);
    return { kind: "atomic", name: `atomic<${element.name}>`, element };
  }
  if (text === "ptr" && second) {
    return T.pointerTo(typeOf(second), first.text, isWritableSpace(first.text, third?.text));
  }
  if (/^(sampler(_comparison)?|texture_\w+)$/.test(text)) {
    return { kind: "opaque", name: text, element: first && SCALARS.get(first.text) };
  }
}

export function isWritableSpace(space: string, access?: string): boolean {
  return space === "storage"
    ? access === "read_write"
    : /^(function|private|workgroup)$/.test(space);
}
