// An array's elements as JavaScript has them, and as bytes.

import { show } from "../core/values.ts";
import { isStruct, layoutOf } from "./layout.ts";
import { decodeList, encodeList } from "./objects.ts";
import { decodeTally, encodeTally } from "./tally.ts";
import { type AnyArrayType, storedTypeOf, typedArrayName, viewAs } from "./types.ts";

function checkLength(given: number, needed: number): void {
  if (given === needed) return;
  throw new RangeError(
    `Cannot write ${given} values to an array that needs ${needed}: the lengths must be equal`,
  );
}

/** `data`, checked, as the bytes of `length` elements of `type` that take `bytesEach`. */
export function bytesFor(
  type: AnyArrayType,
  length: number,
  bytesEach: number,
  data: unknown,
): ArrayBufferView {
  if (isStruct(type)) {
    if (!Array.isArray(data)) {
      throw new TypeError(
        `An array of ${type.name} is written from an array of objects; got ${show(data)}`,
      );
    }
    checkLength(data.length, length);
    const words = new Uint32Array(length * bytesEach / 4);
    encodeList("objects", layoutOf("", type), data, words, 0);
    return words;
  }
  const given = storedTypeOf(data);
  if (!given || typedArrayName(given) !== typedArrayName(type)) {
    throw new TypeError(
      `An array of ${type} is written from a ${typedArrayName(type)}; got ${show(data)}`,
    );
  }
  const values = data as Float64Array;
  checkLength(
    values.length,
    type === "tally" ? length : length * bytesEach / values.BYTES_PER_ELEMENT,
  );
  return type === "tally" ? encodeTally(values, bytesEach) : values;
}

/** The `length` elements of `type` that `bytes` holds. */
export function contentsOf(type: AnyArrayType, length: number, bytes: ArrayBuffer): unknown {
  if (isStruct(type)) return decodeList(layoutOf("", type), length, new DataView(bytes));
  return type === "tally" ? decodeTally(bytes, length) : viewAs(type, bytes);
}
