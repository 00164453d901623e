// Polynomials over GF(2), modulo MT19937's characteristic polynomial: 624 words, lowest power first.

export const DEGREE = 19937;
const WORDS = 624;

/**
 * The jumps that the table holds, in streams: the odd multiples of 1 and of 32, and the few of 1024.
 * Every other jump that seeding needs is a square of a shorter one, which takes half a millisecond.
 */
export function tabledJumps(): number[] {
  const odd = Array.from({ length: 16 }, (_, n) => 2 * n + 1);
  return [...odd, ...odd.map((n) => 32 * n), ...odd.slice(0, 4).map((n) => 1024 * n)];
}

/** The residue of `wide`, which is destroyed. `exponents` are the modulus's, below its degree. */
export function reduced(wide: Uint32Array, exponents: ArrayLike<number>): Uint32Array {
  // The second term is far below the first, so a word never folds back into itself.
  for (let word = wide.length - 1; word >= WORDS - 1; word--) {
    const excess = word === WORDS - 1 ? wide[word] & ~1 : wide[word];
    wide[word] ^= excess;
    for (let n = 0; n < exponents.length && excess !== 0; n++) {
      const at = 32 * word - DEGREE + exponents[n];
      if (at >= 0) wide[at >> 5] ^= excess << (at & 31);
      if ((at & 31) !== 0) wide[(at >> 5) + 1] ^= excess >>> (32 - (at & 31));
    }
  }
  return wide.slice(0, WORDS);
}

function spread(half: number): number {
  let bits = (half | (half << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

export function squared(polynomial: Uint32Array, exponents: ArrayLike<number>): Uint32Array {
  const wide = new Uint32Array(2 * WORDS);
  polynomial.forEach((word, at) => {
    wide[2 * at] = spread(word & 0xffff);
    wide[2 * at + 1] = spread(word >>> 16);
  });
  return reduced(wide, exponents);
}
