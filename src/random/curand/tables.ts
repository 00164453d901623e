// The tables that cuRAND's host API hands out for kernels.

import { DISCRETE_HEAD } from "../../../wgsl/random/poisson.wgsl.ts";
import { hostBlock } from "../../../wgsl/random/philox.wgsl.ts";
import { encodeValue } from "../../core/values.ts";
import { aliasTable } from "../distributions/poisson_tables.ts";
import { philox } from "../engines/philox.ts";
import { DIMENSION_ENTRIES } from "../engines/sobol.wgsl.ts";
import { plainEntries } from "../engines/sobol_directions.ts";
import { MAX_DIMENSIONS } from "../settings.ts";

type Bits = 32 | 64;
type Words<B extends Bits> = B extends 32 ? Uint32Array : BigUint64Array;

/** Pairs of words as 64-bit values, or their high halves. */
function narrowed<B extends Bits>(pairs: Uint32Array, bits: B): Words<B> {
  const values = bits === 64
    ? new BigUint64Array(pairs.buffer)
    : new Uint32Array(pairs.length / 2).map((_, at) => pairs[2 * at + 1]);
  return values as Words<B>;
}

/** What the shader `scrambleEntries` does under seed 0, here because the getters cannot wait. */
function scramble(vectors: Uint32Array, dimension: number, bits: Bits): void {
  const columns = new Uint32Array(128);
  for (let b = 64 - bits; b < 64; b++) {
    const [low, high] = hostBlock(b, dimension);
    const diagonal = 1 << (b & 31);
    columns[2 * b] = b < 32 ? diagonal | (low & (diagonal - 1)) : low;
    columns[2 * b + 1] = b < 32 ? 0 : diagonal | (high & (diagonal - 1));
  }
  for (let at = 0; at < vectors.length; at += 2) {
    let [low, high] = [0, 0];
    for (let half = 0; half < 2; half++) {
      for (let left = vectors[at + half]; left !== 0; left &= left - 1) {
        const column = 2 * (32 * half + 31 - Math.clz32(left & -left));
        low ^= columns[column];
        high ^= columns[column + 1];
      }
    }
    vectors[at] = low;
    vectors[at + 1] = high;
  }
}

/** Every dimension's direction vectors: Joe and Kuo's, or those scrambled with seed 0. */
export function directionVectors<B extends Bits>(bits: B, isScrambled: boolean): Words<B> {
  const entries = plainEntries(MAX_DIMENSIONS);
  const pairs = new Uint32Array(2 * bits * MAX_DIMENSIONS);
  for (let dimension = 0; dimension < MAX_DIMENSIONS; dimension++) {
    const start = 2 * DIMENSION_ENTRIES * dimension;
    const vectors = entries.subarray(start, start + 2 * bits);
    if (isScrambled) scramble(vectors, dimension, bits);
    pairs.set(vectors, 2 * bits * dimension);
  }
  return narrowed(pairs, bits);
}

/** Every dimension's digital shift under seed 0. */
export function scrambleConstants<B extends Bits>(bits: B): Words<B> {
  const pairs = new Uint32Array(2 * MAX_DIMENSIONS);
  for (let dimension = 0; dimension < MAX_DIMENSIONS; dimension++) {
    pairs.set(hostBlock(64, dimension), 2 * dimension);
  }
  return narrowed(pairs, bits);
}

/** What `curand_discrete` reads: the host generators' square histogram, where they have one. */
export function discreteTable(lambda: number, isReproducible: boolean): Uint32Array {
  const { words, firstCount } = philox.poissonMethod(lambda) === "alias"
    ? aliasTable(lambda, isReproducible)
    : { words: new Uint32Array(), firstCount: 0 };
  const table = new Uint32Array(DISCRETE_HEAD + words.length);
  table.set([words.length / 2, firstCount, ...encodeValue("lambda", lambda, "f64")]);
  table.set(words, DISCRETE_HEAD);
  return table;
}
