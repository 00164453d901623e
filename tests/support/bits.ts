import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { TYPED_ARRAYS } from "./elements.ts";

export const ARRAYS = { f16: Float16Array, ...TYPED_ARRAYS };

const UNSIGNED = { 2: Uint16Array, 4: Uint32Array, 8: BigUint64Array };

/** A view of a typed array's elements as unsigned integers. */
export function bitsOf(array) {
  return new UNSIGNED[array.BYTES_PER_ELEMENT](array.buffer, array.byteOffset, array.length);
}

/** A typed array of `type` with these bit patterns, which are bigints. */
export function fromPatterns(type, patterns) {
  const array = new ARRAYS[type](patterns.length);
  bitsOf(array).set(array.BYTES_PER_ELEMENT === 8 ? patterns : patterns.map(Number));
  return array;
}

/** Fails at the first element whose bits differ, and shows the `inputs` there. */
export function assertSameBits(actual, expected, what, inputs = []) {
  assert.equal(actual.constructor, expected.constructor, `${what}: type`);
  assert.equal(actual.length, expected.length, `${what}: length`);
  const bytes = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  if (Buffer.compare(bytes(actual), bytes(expected)) === 0) return;
  const wanted = bitsOf(expected);
  const at = bitsOf(actual).findIndex((bits, k) => bits !== wanted[k]);
  const show = (array) => `${array[at]} (0x${bitsOf(array)[at].toString(16)})`;
  assert.fail(
    `${what}(${inputs.map(show).join(", ")}) at ${at} is ${show(actual)}, not ${show(expected)}`,
  );
}

/** Uploads `inputs`, applies `call` and reads the result. */
export async function applied(gpu, call, inputs) {
  const arrays = inputs.map((input) => gpu.upload(input));
  using result = call(...arrays);
  for (const array of arrays) array[Symbol.dispose]();
  return await result.read();
}
