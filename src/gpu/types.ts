import { STATE_BYTES } from "../../wgsl/random/states.ts";
import type { Resource } from "../core/resource.ts";
import { ELEMENT_TYPES, type ElementType } from "../core/values.ts";

/** A generator state of cuRAND's device API. Its layout is private. */
export type StateType =
  | "curandStatePhilox4_32_10_t"
  | "curandStateXORWOW_t"
  | "curandState"
  | "curandStateMRG32k3a_t";

/** What a {@link GpuArray} can hold. */
export type ArrayType = ElementType | StateType;

/** The typed array that holds elements of `T`. Generator states read as their raw words. */
export type TypedArrayOf<T extends ArrayType> = T extends "f16" ? Float16Array
  : T extends "f32" ? Float32Array
  : T extends "f64" ? Float64Array
  : T extends "i32" ? Int32Array
  : T extends "i64" ? BigInt64Array
  : T extends "u64" ? BigUint64Array
  : Uint32Array;

/** The element type of the typed array `A`. */
export type ElementTypeOf<A> = {
  [T in ElementType]: A extends TypedArrayOf<T> ? T : never;
}[ElementType];

/** An array in GPU memory. Dispose it to free the memory. */
export interface GpuArray<T extends ArrayType = ArrayType> extends Resource {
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
  write(data: TypedArrayOf<T>): void;
  /** A view of elements `begin` up to `end`; negative indexes count from the end. */
  subarray(begin: number, end?: number): GpuArray<T>;
  /** A new array with the same elements. */
  copy(): GpuArray<T>;
  /** Sets every element to `value`, which must fit an integer type, and returns the array. */
  fill(value: number | bigint): this;
  /** A new array of `type`: rounded to nearest, toward zero into integers, or wrapped between them. */
  astype<To extends ElementType>(type: To): GpuArray<To>;
}

export const STATE_TYPES = Object.keys(STATE_BYTES) as StateType[];
export const ARRAY_TYPES: readonly ArrayType[] = [...ELEMENT_TYPES, ...STATE_TYPES];

const XORWOW_NAMES: readonly ArrayType[] = ["curandStateXORWOW_t", "curandState"];

/** `type` and its other names. */
export function namesOf(type: ArrayType): readonly ArrayType[] {
  return XORWOW_NAMES.includes(type) ? XORWOW_NAMES : [type];
}

const BYTES = { f16: 2, f32: 4, f64: 8, i32: 4, u32: 4, i64: 8, u64: 8, ...STATE_BYTES };

export function bytesOf(type: ArrayType): number {
  return BYTES[type];
}

const TYPED_ARRAYS: Partial<Record<ArrayType, string>> = {
  f16: "Float16Array",
  f32: "Float32Array",
  f64: "Float64Array",
  i32: "Int32Array",
  u32: "Uint32Array",
  i64: "BigInt64Array",
  u64: "BigUint64Array",
};

export function typedArrayName(type: ArrayType): string {
  return TYPED_ARRAYS[type] ?? "Uint32Array";
}

/** The element type of a typed array. Goes by name, so arrays from other realms work too. */
export function elementTypeOf(data: unknown): ElementType | undefined {
  const name = ArrayBuffer.isView(data) && (data as Uint32Array)[Symbol.toStringTag];
  return ELEMENT_TYPES.find((type) => TYPED_ARRAYS[type] === name);
}

export function viewAs<T extends ArrayType>(type: T, bytes: ArrayBuffer): TypedArrayOf<T> {
  const constructors = globalThis as unknown as Record<string, new (bytes: ArrayBuffer) => unknown>;
  return new constructors[typedArrayName(type)](bytes) as TypedArrayOf<T>;
}
