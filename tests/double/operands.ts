// Seeded operands that reach the hard cases of floating-point arithmetic.

import { randomElements, TYPED_ARRAYS } from "../support/elements.ts";
import { seeded } from "../support/seeded.ts";

const LAYOUTS = { f32: { precision: 24, bias: 127 }, f64: { precision: 53, bias: 1023 } };

/** Zeros, infinities, NaN, and the numbers at and beside each edge of the format. */
export function edges(type) {
  const { precision, bias } = LAYOUTS[type];
  const ulp = 2 ** (1 - precision);
  const least = 2 ** (1 - bias);
  const sizes = [0, Infinity, 1, 1 + ulp, 1 - ulp / 2, 1.5, 2, 3, 0.5, ulp / 2, ulp / 4];
  sizes.push(least * ulp, 3 * least * ulp, least * (1 - ulp), least, least * (1 + ulp));
  sizes.push(2 ** bias, (2 - ulp) * 2 ** bias, 2 ** (bias - precision), 2 ** (precision - bias));
  return [NaN, ...sizes, ...sizes.map((size) => -size)];
}

/** Every tuple of `arity` edges, as one array for each operand. */
export function edgeTuples(type, arity) {
  const values = edges(type);
  return Array.from({ length: arity }, (_, k) =>
    TYPED_ARRAYS[type].from(
      { length: values.length ** arity },
      (_, at) => values[Math.floor(at / values.length ** k) % values.length],
    ));
}

/** `count` uniformly random bit patterns. */
export function patterns(type, count, seed) {
  return randomElements(seeded(seed), type, count);
}

/**
 * Three arrays of operands with related exponents and few significant bits, or long runs of ones.
 * Their sums, products, quotients and roots tie, cancel, underflow and overflow all the time.
 */
export function hardTriples(type, count, seed) {
  const { precision, bias } = LAYOUTS[type];
  const random = seeded(seed);
  const near = (spread) => random.below(2 * spread + 1) - spread;
  const bit = () => 2 ** -(1 + random.below(precision - 1));
  const significand = () =>
    random.pick([
      () => 1 + random.unit(),
      () => 1 + bit() + bit(),
      () => 2 - bit() - random.below(2) * bit() / 2,
      () => 1 + random.below(2 ** (precision >> 1)) / 2 ** (precision >> 1),
      () => 1,
    ])();
  const number = (exponent) => random.pick([1, -1]) * significand() * 2 ** exponent;
  const landmark = () => random.pick([0, 0, -bias, -bias - precision, bias, near(bias)]);
  const nudged = (x) => x * (1 + near(2) * 2 ** (1 - precision));

  const [a, b, c] = [0, 1, 2].map(() => new TYPED_ARRAYS[type](count));
  for (let k = 0; k < count; k++) {
    const exponent = landmark() + near(random.pick([2, precision]));
    a[k] = random.below(8) > 0 ? number(exponent) : nudged(number(exponent >> 1) ** 2);
    b[k] = random.pick([
      () => number(exponent + near(precision + 3)),
      () => nudged(random.pick([a[k], -a[k]])),
      () => number(landmark() - exponent + near(3)),
      () => number(exponent - landmark() + near(3)),
      () => a[k] / number(near(3)),
    ])();
    c[k] = random.pick([
      () => nudged(-a[k] * b[k]),
      () => number(Math.floor(Math.log2(Math.abs(a[k] * b[k]))) + near(2 * precision + 3)),
      () => number(landmark() + near(precision)),
    ])();
  }
  return [a, b, c];
}

/**
 * Three arrays of doubles whose halves of 26 bits are as large as can be, and as far as can be from
 * a float. A product that is estimated in f32 has its worst errors there.
 */
export function roughestHalves(count, seed) {
  const { below, pick } = seeded(seed);
  const high = () => pick([2 ** 27, 2 ** 27, 95e6, 2 ** 26 + 2 ** 16]) - 8 * below(2 ** 12) - 4;
  const low = () => pick([1, -1]) * (2 ** 25 - 2 * below(2 ** 12) - 1);
  const number = () => pick([1, -1]) * (high() * 2 ** 26 + low());
  return [0, 1, 2].map(() => Float64Array.from({ length: count }, number));
}

/**
 * Numbers whose square roots lie as near to a tie as any can: an odd integer of one bit more than
 * the format holds, squared, less a small c that clears its low bits. Lifted bit by bit (Hensel).
 */
export function hardSquares(type) {
  const precision = BigInt(LAYOUTS[type].precision);
  const squares = [];
  for (let c = -3999n; c < 4000n; c += 8n) {
    let root = 1n;
    for (let bit = 3n; bit < precision + 2n; bit++) {
      if (((root * root - c) >> bit) & 1n) root += 1n << (bit - 1n);
    }
    for (const odd of [root, (2n << precision) - root]) squares.push(Number(odd * odd - c));
  }
  return TYPED_ARRAYS[type].from(squares);
}

/** Three arrays of doubles, of which the first over the second is halfway between two subnormals. */
export function tiedQuotients(count, seed) {
  const { below, pick } = seeded(seed);
  const odd = (bits) =>
    2 * Math.floor((below(2 ** 26) + below(2 ** 26) / 2 ** 26) * 2 ** (bits - 27)) + 1;
  const [a, b] = [new Float64Array(count), new Float64Array(count)];
  for (let k = 0; k < count; k++) {
    const [bits, scale] = [1 + below(52), 1 + below(960)];
    const divisor = odd(53 - bits);
    a[k] = pick([1, -1]) * odd(bits) * divisor * 2 ** (scale - 1075);
    b[k] = divisor * 2 ** scale;
  }
  return [a, b, a];
}

/** The arrays of several groups of operands, end to end. */
export function joined(groups) {
  return groups[0].map((first, k) => {
    const all = new first.constructor(groups.reduce((sum, group) => sum + group[k].length, 0));
    groups.reduce((at, group) => (all.set(group[k], at), at + group[k].length), 0);
    return all;
  });
}
