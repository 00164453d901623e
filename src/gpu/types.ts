import { STATE_BYTES } from "../../wgsl/random/states.ts";
import type { Resource } from "../core/resource.ts";
import { deviceEngines } from "../../wgsl/random/mod.ts";
import { checkChoice, ELEMENT_TYPES, type ElementType } from "../core/values.ts";
import { isStruct } from "./layout.ts";
import type { FieldInput, FieldValue, Struct } from "./struct.ts";

/** A generator state of cuRAND's device API. Its layout is private. */
export type StateType =
  | "curandStatePhilox4_32_10_t"
  | "curandStateXORWOW_t"
  | "curandState"
  | "curandStateMRG32k3a_t";

/** A generator state, by any of cuRAND's names for it. */
export type AnyStateType =
  | StateType
  | "curandStatePhilox4_32_10"
  | "curandStateXORWOW"
  | "curandState_t"
  | "curandStateMRG32k3a"
  | `curandState${"" | "Scrambled"}Sobol${32 | 64}${"" | "_t"}`;

/** An integer of 8 or 16 bits. */
export type SmallType = "u8" | "i8" | "u16" | "i16";

/** What a {@link GpuArray} holds unless its type says otherwise: numbers or generator states. */
export type ArrayType = ElementType | StateType;

/** All that a {@link GpuArray} can hold. A `"tally"` is bins of exact sums. */
export type AnyArrayType = ElementType | AnyStateType | SmallType | "tally" | Struct;

/** The array that holds elements of `T`. Generator states read as their raw words. */
export type TypedArrayOf<T extends AnyArrayType> = T extends "f16" ? Float16Array
  : T extends "f32" ? Float32Array
  : T extends "f64" | "tally" ? Float64Array
  : T extends "i32" ? Int32Array
  : T extends "i64" ? BigInt64Array
  : T extends "u64" ? BigUint64Array
  : T extends "u8" ? Uint8Array
  : T extends "i8" ? Int8Array
  : T extends "u16" ? Uint16Array
  : T extends "i16" ? Int16Array
  : T extends Struct ? FieldValue<T>[]
  : Uint32Array;

/** The element type of the typed array `A`. */
export type ElementTypeOf<A> = {
  [T in ElementType]: A extends TypedArrayOf<T> ? T : never;
}[ElementType];

/** The element type of the typed array `A`, of 8 or 16 bits. */
export type SmallTypeOf<A> = A extends Int8Array ? "i8"
  : A extends Uint16Array ? "u16"
  : A extends Int16Array ? "i16"
  : "u8";

/** An array in GPU memory. Dispose it to free the memory. */
export interface GpuArray<T extends AnyArrayType = ArrayType> extends Resource {
  /** The type of its elements. */
  readonly type: T;
  /** The number of elements. */
  readonly length: number;
  /** The buffer that holds it, for the caller's own pipelines. Valid until it is disposed. */
  readonly buffer: GPUBuffer;
  /** Where its first element lies in `buffer`. */
  readonly byteOffset: number;
  /** A copy of its elements as they are at this call. Rejects if failed work has spoilt them. */
  read(): Promise<TypedArrayOf<T>>;
  /** Replaces its elements with `data`, of the same type and length. */
  write(data: TypedArrayOf<T> | (T extends Struct ? readonly FieldInput<T>[] : never)): void;
  /** A view of elements `begin` up to `end`; negative indexes count from the end. */
  subarray(begin: number, end?: number): GpuArray<T>;
  /** A new array with the same elements. */
  copy(): GpuArray<T>;
  /** Sets every element to `value`, which must fit an integer type, and returns the array. */
  fill(value: number | bigint): this;
  /** A new array of `type`: rounded to nearest, toward zero into integers, or wrapped between them. */
  astype<To extends ElementType>(type: To): GpuArray<To>;
}

export const STATE_TYPES = Object.keys(STATE_BYTES) as AnyStateType[];
export const SMALL_TYPES: readonly SmallType[] = ["u8", "i8", "u16", "i16"];

type NamedType = Exclude<AnyArrayType, Struct>;

const NAMED_TYPES: readonly NamedType[] = [
  ...ELEMENT_TYPES,
  ...SMALL_TYPES,
  "tally",
  ...STATE_TYPES,
];

/** `type`, if an array can have it. */
export function checkArrayType<T extends AnyArrayType>(type: T): T {
  return isStruct(type)
    ? type
    : checkChoice("An array's type, unless a struct,", type, NAMED_TYPES as T[]);
}

export const nameOf = (type: AnyArrayType): string => isStruct(type) ? type.name : type;

/** Whether these are one type: by one name, as names of one state, or as structs that are declared alike. */
export function isSameType(a: AnyArrayType, b: AnyArrayType): boolean {
  if (a === b) return true;
  if (isStruct(a) || isStruct(b)) return (a as Struct).wgsl === (b as Struct).wgsl;
  return deviceEngines.some(({ stateTypes }) => stateTypes.includes(a) && stateTypes.includes(b));
}

const BYTES = {
  u8: 1,
  i8: 1,
  u16: 2,
  i16: 2,
  f16: 2,
  f32: 4,
  f64: 8,
  i32: 4,
  u32: 4,
  i64: 8,
  u64: 8,
  ...STATE_BYTES,
};

/** The size of an element. That of a tally's bin depends on how many there are. */
export function bytesOf(type: Exclude<AnyArrayType, "tally">): number {
  return typeof type === "string" ? BYTES[type] : type.byteLength;
}

const TYPED_ARRAYS: Partial<Record<NamedType, string>> = {
  f16: "Float16Array",
  f32: "Float32Array",
  f64: "Float64Array",
  i32: "Int32Array",
  u32: "Uint32Array",
  i64: "BigInt64Array",
  u64: "BigUint64Array",
  u8: "Uint8Array",
  i8: "Int8Array",
  u16: "Uint16Array",
  i16: "Int16Array",
  tally: "Float64Array",
};

export function typedArrayName(type: NamedType): string {
  return TYPED_ARRAYS[type] ?? "Uint32Array";
}

/** The type of a typed array's elements. Goes by name, so arrays from other realms work too. */
export function storedTypeOf(data: unknown): ElementType | SmallType | undefined {
  const name = ArrayBuffer.isView(data) && (data as Uint32Array)[Symbol.toStringTag];
  const isOf = (type: NamedType) => TYPED_ARRAYS[type] === (name as string | false);
  // A canvas gives its pixels as these.
  if (name as string === "Uint8ClampedArray") return "u8";
  return ELEMENT_TYPES.find(isOf) ?? SMALL_TYPES.find(isOf);
}

export function viewAs<T extends NamedType>(type: T, bytes: ArrayBuffer): TypedArrayOf<T> {
  const constructors = globalThis as unknown as Record<string, new (bytes: ArrayBuffer) => unknown>;
  return new constructors[typedArrayName(type)](bytes) as TypedArrayOf<T>;
}
