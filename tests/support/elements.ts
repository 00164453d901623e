/** The typed array of each 32- and 64-bit element type. */
export const TYPED_ARRAYS = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u32: Uint32Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
};

/** An array's bits, as 32-bit words. */
export function wordsOf(array) {
  return new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

/** `length` elements of `type` with random bits from `random`, a seeded source. */
export function randomElements(random, type, length) {
  const Typed = TYPED_ARRAYS[type];
  return new Typed(random.words(length * Typed.BYTES_PER_ELEMENT / 4).buffer);
}
