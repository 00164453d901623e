import { checkArity } from "../core/arity.ts";
import { type ScalarType, show, type ValueOf } from "../core/values.ts";
import { isTypeName, nameFault } from "../lang/names.ts";
import { layoutOf, registerStruct } from "./layout.ts";
import type { AnyStateType } from "./types.ts";

/** A vector of WGSL's, or of doubles. */
export type VectorType = `vec${2 | 3 | 4}${"f" | "i" | "u"}` | `double${2 | 3 | 4}`;

/** The type of a struct's field. `[type, n]` is an array of n. */
export type FieldType =
  | ScalarType
  | VectorType
  | AnyStateType
  | Struct
  | readonly [element: FieldType, length: number];

/** A struct's fields, by name and in order. */
export interface Fields {
  /** A field's type. */
  readonly [name: string]: FieldType;
}

/** A type of element that {@link struct} made. */
export interface Struct<Members extends Fields = Fields> {
  /** Its name in WGSL. */
  readonly name: string;
  /** Its fields. */
  readonly fields: Members;
  /** The size of one element of an array, padding included. */
  readonly byteLength: number;
  /** Where each field starts, in bytes. */
  readonly offsets: { readonly [Name in keyof Members]: number };
  /** Its declaration, after those of the structs in it, for source that goes through `link`. */
  readonly wgsl: string;
}

/** A value of type `T` as it is read. A generator state is its raw words. */
export type FieldValue<T> = T extends "i64" | "u64" ? bigint
  : T extends ScalarType ? number
  : T extends AnyStateType ? Uint32Array
  : T extends `${string}2${string}` ? [number, number]
  : T extends `${string}3${string}` ? [number, number, number]
  : T extends string ? [number, number, number, number]
  : T extends Struct<infer Members>
    ? { -readonly [Name in keyof Members]: FieldValue<Members[Name]> }
  : T extends readonly [infer Element, number] ? FieldValue<Element>[]
  : never;

/** A value of type `T` as it is given. A struct may leave out its generator states, as zeros. */
export type FieldInput<T> = T extends ScalarType ? ValueOf<T>
  : T extends string ? ArrayLike<number>
  : T extends Struct<infer Members> ?
      & {
        readonly [Name in keyof Members as Members[Name] extends AnyStateType ? never : Name]:
          FieldInput<Members[Name]>;
      }
      & {
        readonly [Name in keyof Members as Members[Name] extends AnyStateType ? Name : never]?:
          ArrayLike<number>;
      }
  : T extends readonly [infer Element, number] ? ArrayLike<FieldInput<Element>>
  : never;

const MAX_FIELDS = 256;

/**
 * A type for arrays of objects, and for a kernel's arrays and parameters, whose WGSL knows it by
 * `name`. It is laid out as WGSL does in storage.
 *
 * @example
 * ```ts
 * import { openGpu, struct } from "@lanewise/lanewise";
 * using gpu = await openGpu();
 * const Body = struct("Body", { at: "double3", mass: "f64" });
 * using bodies = gpu.upload(Body, [{ at: [0, 0, 1], mass: 2 }]);
 * console.log((await bodies.read())[0].mass); // 2
 * ```
 * @throws {TypeError} If a name or a type is not allowed.
 * @throws {RangeError} If it is past a limit: 256 fields, 8 levels or 16384 bytes.
 */
export function struct<const Members extends Fields>(
  name: string,
  fields: Members,
): Struct<Members> {
  checkArity("struct", arguments, 2);
  const fault = typeof name !== "string"
    ? "a name is text"
    : nameFault(name, "module") ?? (isTypeName(name) && "it would replace a library type");
  if (fault) throw new TypeError(`Cannot use ${show(name)} as a struct's name: ${fault}`);
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) {
    throw new TypeError(`The fields of ${name} must map names to types; got ${show(fields)}`);
  }
  const entries = Object.entries(fields);
  if (entries.length < 1 || entries.length > MAX_FIELDS) {
    throw new RangeError(`${name} must have from 1 to ${MAX_FIELDS} fields; got ${entries.length}`);
  }
  const members = entries.map(([key, type]) => {
    const fault = nameFault(key, "member");
    if (fault) throw new TypeError(`Cannot use ${show(key)} as a field of ${name}: ${fault}`);
    return { key, layout: layoutOf(`The type of ${name}.${key}`, type) };
  });
  return registerStruct(name, { ...fields }, members) as Struct<Members>;
}
