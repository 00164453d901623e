import { BASE64_LINE, wordsFromBase64 } from "../base64.ts";
import { SOBOL_SEEDS } from "../tables/sobol.ts";
import type { SobolTables } from "../types.ts";
import { DIMENSION_ENTRIES } from "./sobol.wgsl.ts";

/** The most base64 characters that one dimension takes. */
const CHARACTERS_PER_DIMENSION = 32;

/** The shader's table for the first `dimensions` of Joe and Kuo's direction numbers. */
export function plainEntries(dimensions: number): Uint32Array {
  const lines = Math.ceil(dimensions * CHARACTERS_PER_DIMENSION / BASE64_LINE);
  const packed = wordsFromBase64(SOBOL_SEEDS.slice(0, lines * (BASE64_LINE + 1)));
  let position = 0;
  const take = (bits: number): number => {
    const [word, shift] = [position >> 5, position & 31];
    position += bits;
    return ((packed[word] >>> shift) | (shift && packed[word + 1] << (32 - shift))) &
      (2 ** bits - 1);
  };

  const entries = new Uint32Array(2 * DIMENSION_ENTRIES * dimensions);
  for (let j = 0; j < 64; j++) entries[2 * j + (j < 32 ? 1 : 0)] = 1 << (31 - j % 32);
  for (let dimension = 1; dimension < dimensions; dimension++) {
    const v = entries.subarray(2 * DIMENSION_ENTRIES * dimension);
    const degree = take(5);
    const inner = take(degree - 1);
    for (let j = 0; j < degree; j++) v[2 * j + 1] = (2 * take(j) + 1) << (31 - j);
    // Bratley and Fox's recurrence, on the low and high halves.
    for (let j = degree; j < 64; j++) {
      const oldest = 2 * (j - degree);
      let low = v[oldest] ^ (v[oldest] >>> degree) ^ (v[oldest + 1] << (32 - degree));
      let high = v[oldest + 1] ^ (v[oldest + 1] >>> degree);
      for (let k = 1; k < degree; k++) {
        const mask = -((inner >> (k - 1)) & 1);
        low ^= v[oldest + 2 * k] & mask;
        high ^= v[oldest + 2 * k + 1] & mask;
      }
      v[2 * j] = low;
      v[2 * j + 1] = high;
    }
  }
  return entries;
}

/** The shader's table for the first `dimensions` of a caller's. */
export function givenEntries(
  { directions, constants }: SobolTables,
  dimensions: number,
): Uint32Array {
  const width = 8 * directions.BYTES_PER_ELEMENT;
  const entries = new Uint32Array(2 * DIMENSION_ENTRIES * dimensions);
  const wide = new BigUint64Array(entries.buffer);
  const put = (at: number, value: number | bigint) =>
    typeof value === "bigint" ? wide[at] = value : entries[2 * at + 1] = value;
  for (let dimension = 0; dimension < dimensions; dimension++) {
    const start = DIMENSION_ENTRIES * dimension;
    for (let j = 0; j < width; j++) put(start + j, directions[width * dimension + j]);
    put(start + 64, constants[dimension]);
  }
  return entries;
}
