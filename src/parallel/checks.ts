// The checks that the calls on whole arrays share.

import { SCALARS, type ScalarType } from "../core/values.ts";
import { checkArray, type DeviceArray } from "../gpu/array.ts";
import type { Context } from "../run/context.ts";

export type Scalars = DeviceArray<ScalarType>;

/** Shaders count elements in 32 bits, with room to round up. */
const MAX_LENGTH = 2 ** 31;

/** `value`, if it is an array of one of `types` that a shader can index. */
export function checkScalars<T extends ScalarType = ScalarType>(
  what: string,
  value: unknown,
  context?: Context,
  types: readonly T[] = SCALARS as T[],
): DeviceArray<T> {
  const array = checkArray(what, value, types, context);
  if (array.length <= MAX_LENGTH) return array;
  throw new RangeError(`${what} has ${array.length} elements, and the limit is 2^31`);
}

/** The `out` of `call`, if one is given: it must have this type and length. */
export function checkOut<T extends ScalarType>(
  call: string,
  out: unknown,
  context: Context,
  type: T,
  length: number,
): DeviceArray<T> | undefined {
  if (out === undefined) return undefined;
  const array = checkArray(`The out of ${call}`, out, [type], context);
  if (array.length === length) return array;
  throw new RangeError(`The out of ${call} has length ${array.length}, and needs ${length}`);
}

export function checkNotEmpty(call: string, x: Scalars): Scalars {
  if (x.length > 0) return x;
  throw new RangeError(`${call} needs at least one element; the array is empty`);
}
