/**
 * A type, with its `name` as the user would write it. The library's `double`, `longlong` and
 * `ulonglong` are scalars here, and `double2` to `double4` vectors, although WGSL sees structs.
 */
export interface Type {
  readonly kind:
    | ("scalar" | "vector" | "matrix" | "array" | "struct")
    | ("pointer" | "atomic" | "opaque" | "nothing" | "unknown");
  readonly name: string;
  /** A vector's scalar, a matrix's column, an array's element, or what a pointer or atomic holds. */
  readonly element?: Type;
  /** The number of those, where it is known. */
  readonly count?: number;
  readonly members?: ReadonlyMap<string, Type>;
  /** A pointer's address space, and whether it may write. */
  readonly space?: string;
  readonly isWritable?: boolean;
  /** A struct is the library's. */
  readonly isLibrary?: boolean;
  /** It is {@link anyNumber}, and becomes this where its place asks for nothing. */
  readonly fallback?: Type;
}

const scalar = (name: string): Type => ({ kind: "scalar", name });

/** The type of what the checker cannot follow. It agrees with everything, and is left as it is. */
export const UNKNOWN: Type = { kind: "unknown", name: "an unknown type" };
export const NOTHING: Type = { kind: "nothing", name: "nothing" };

/** The types of untyped literals. */
export const ANY_INTEGER = scalar("an integer literal");
export const ANY_FLOAT = scalar("a float literal");

/** The type of a number that is given as data: untyped, and either a float or an integer. */
export const anyNumber = (fallback: Type): Type => ({ ...scalar("a number"), fallback });
export const isAnyNumber = (type: Type): boolean => !!scalarOf(type).fallback;

export const BOOL = scalar("bool");
export const I32 = scalar("i32");
export const U32 = scalar("u32");
export const F32 = scalar("f32");
export const F16 = scalar("f16");
export const DOUBLE = scalar("double");
export const LONGLONG = scalar("longlong");
export const ULONGLONG = scalar("ulonglong");

/** The bare 64-bit types that Deno adds to WGSL. */
export const F64 = scalar("f64");
export const I64 = scalar("i64");
export const U64 = scalar("u64");

export const WGSL_SCALARS: readonly Type[] = [BOOL, I32, U32, F32, F16, F64, I64, U64];
export const LIBRARY_SCALARS: readonly Type[] = [DOUBLE, LONGLONG, ULONGLONG];
export const SUFFIXES: Readonly<Record<string, Type>> = {
  i: I32,
  u: U32,
  f: F32,
  h: F16,
  li: I64,
  lu: U64,
  lf: F64,
};

const FLOATS = [ANY_FLOAT, F32, F16, F64, DOUBLE];
const INTEGERS = [ANY_INTEGER, I32, U32, I64, U64, LONGLONG, ULONGLONG];

export function vectorOf(element: Type, count: number): Type {
  const suffix = ["i", "u", "f", "h"].find((letter) => SUFFIXES[letter] === element);
  const name = element === DOUBLE
    ? `double${count}`
    : `vec${count}${suffix ?? (isUntyped(element) ? "" : `<${element.name}>`)}`;
  return element === UNKNOWN ? UNKNOWN : { kind: "vector", name, element, count };
}

export function matrixOf(element: Type, columns: number, rows: number): Type {
  const name = `mat${columns}x${rows}${isUntyped(element) ? "" : `<${element.name}>`}`;
  return { kind: "matrix", name, element: vectorOf(element, rows), count: columns };
}

export function arrayOf(element: Type, count?: number): Type {
  const name = `array<${element.name}${count === undefined ? "" : `, ${count}`}>`;
  return element === UNKNOWN ? UNKNOWN : { kind: "array", name, element, count };
}

export function pointerTo(element: Type, space: string, isWritable: boolean): Type {
  const name = `ptr<${space}, ${element.name}>`;
  return { kind: "pointer", name, element, space, isWritable };
}

/** The scalar at the bottom of a vector, matrix or array, or else `type` itself. */
export function scalarOf(type: Type): Type {
  while (type.kind === "vector" || type.kind === "matrix" || type.kind === "array") {
    type = type.element!;
  }
  return type;
}

/** A type of the shape of `type`, made of `element`. */
export function withScalar(type: Type, element: Type): Type {
  if (type.kind === "vector") return vectorOf(element, type.count!);
  if (type.kind === "matrix") return matrixOf(element, type.count!, type.element!.count!);
  return type.kind === "array" ? arrayOf(withScalar(type.element!, element), type.count) : element;
}

export const isFloat = (type: Type): boolean =>
  FLOATS.includes(scalarOf(type)) || isAnyNumber(type);
export const isInteger = (type: Type): boolean =>
  INTEGERS.includes(scalarOf(type)) || isAnyNumber(type);
export const isNumeric = (type: Type): boolean => isFloat(type) || isInteger(type);
export const isLong = (type: Type): boolean => type === LONGLONG || type === ULONGLONG;
export const isLibraryNumber = (type: Type): boolean => LIBRARY_SCALARS.includes(scalarOf(type));

export function isUntyped(type: Type): boolean {
  return scalarOf(type) === ANY_INTEGER || scalarOf(type) === ANY_FLOAT || isAnyNumber(type);
}

export function isScalarOrVector({ kind }: Type): boolean {
  return kind === "scalar" || kind === "vector";
}

/** What an untyped value becomes where nothing asks for more. */
export function defaultOf(type: Type): Type {
  if (!isUntyped(type)) return type;
  return withScalar(
    type,
    scalarOf(type).fallback ?? (isFloat(type) || type.kind === "matrix" ? F32 : I32),
  );
}

export function isSame(a: Type, b: Type): boolean {
  if (a === b || a === UNKNOWN || b === UNKNOWN) return true;
  if (a.kind !== b.kind || a.kind === "struct") return false;
  if (!a.element || !b.element) return a.name === b.name;
  const isCounted = a.count !== undefined && b.count !== undefined;
  return (!isCounted || a.count === b.count) && a.space === b.space && isSame(a.element, b.element);
}

/** Whether a value of type `from` becomes a `to` by itself. */
export function converts(from: Type, to: Type): boolean {
  if (isSame(from, to)) return true;
  if (from === U32) return isLong(to);
  if (from === I32) return to === LONGLONG;
  if (isAnyNumber(from) && isUntyped(to)) return false;
  const fits = isFloat(to) || (isInteger(from) && isInteger(to));
  return isUntyped(from) && fits && isSame(withScalar(from, scalarOf(to)), to);
}

/** The one scalar that all of `types` can be made of, if there is one. */
export function commonScalar(types: readonly Type[]): Type | undefined {
  if (types.length === 2 && types[0] === types[1]) return scalarOf(types[0]);
  const scalars = [...new Set(types.map(scalarOf))];
  if (scalars.includes(UNKNOWN)) return UNKNOWN;
  if (scalars.length > INTEGERS.length) return undefined;
  return scalars.find((to) => scalars.every((from) => converts(from, to)));
}

const structWords = new WeakMap<Type, number>();

/** The 32-bit words in a value, without padding. An array of unknown length counts one element. */
export function wordsOf(type: Type): number {
  if (type.kind === "scalar") return [F64, I64, U64, ...LIBRARY_SCALARS].includes(type) ? 2 : 1;
  if (!type.members) return type.element ? (type.count ?? 1) * wordsOf(type.element) : 0;
  if (!structWords.has(type)) {
    structWords.set(type, [...type.members.values()].reduce((sum, each) => sum + wordsOf(each), 0));
  }
  return structWords.get(type)!;
}
