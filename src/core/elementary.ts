// Elementary functions on the host, in BigInt. JavaScript's own differ between engines in their last
// bit, which a reproducible result cannot allow.

import { bitLength, nearestFloat } from "./rounding.ts";

/** The fraction bits that a result of about 1 has. A tiny or huge argument gets more. */
const LEAST_BITS = 192;

/** Numbers with a fixed point. */
class Fixed {
  readonly bits: bigint;
  readonly one: bigint;
  readonly ln2: bigint;
  readonly halfPi: bigint;

  constructor(bits: number) {
    this.bits = BigInt(bits);
    this.one = 1n << this.bits;
    this.ln2 = 2n * this.#oddSeries(this.one / 3n, 1n);
    this.halfPi = 8n * this.#oddSeries(this.one / 5n, -1n) -
      2n * this.#oddSeries(this.one / 239n, -1n);
  }

  of(x: number): bigint {
    let shift = this.bits;
    for (; !Number.isInteger(x); x *= 2 ** 32) shift -= 32n;
    return BigInt(x) << shift;
  }

  mul = (a: bigint, b: bigint): bigint => a * b / this.one;
  div = (a: bigint, b: bigint): bigint => (a << this.bits) / b;

  sqrt(x: bigint): bigint {
    const square = x << this.bits;
    let root = 1n << BigInt(bitLength(square) + 1 >> 1);
    for (let next; root > 0n && (next = root + square / root >> 1n) < root;) root = next;
    return root;
  }

  /** atanh x, or atan x if `sign` is -1. */
  #oddSeries(x: bigint, sign: bigint): bigint {
    const ratio = sign * this.mul(x, x);
    let sum = 0n;
    for (let n = 1n; x !== 0n; n += 2n, x = this.mul(x, ratio)) sum += x / n;
    return sum;
  }

  /** e^x, as a number near 1 and a power of two. */
  exp(x: bigint): [bigint, number] {
    const [count, rest] = [x / this.ln2, x % this.ln2];
    let sum = 0n;
    for (let n = 1n, term = this.one; term !== 0n; term = this.mul(term, rest) / n++) sum += term;
    return [sum, Number(count)];
  }

  log(x: bigint): bigint {
    const count = BigInt(bitLength(x)) - this.bits - 1n;
    const rest = x >> count;
    return count * this.ln2 + 2n * this.#oddSeries(this.div(rest - this.one, rest + this.one), 1n);
  }

  sin(x: bigint): bigint {
    const rest = x % (4n * this.halfPi);
    const ratio = -this.mul(rest, rest);
    let sum = 0n;
    for (let n = 2n, term = rest; term !== 0n; term = this.mul(term, ratio) / (n++ * n++)) {
      sum += term;
    }
    return sum;
  }

  atan2(y: bigint, x: bigint): bigint {
    if (x < 0n) return (y < 0n ? -2n : 2n) * this.halfPi - this.atan2(y, -x);
    // Each turn halves the angle.
    for (let turn = 0; turn < 3; turn++) x += this.sqrt(this.mul(x, x) + this.mul(y, y));
    return 8n * this.#oddSeries(this.div(y, x), -1n);
  }
}

const made = new Map<number, Fixed>();

/** A value, alone or with a power of two that scales it. */
type Method = (f: Fixed, x: bigint, y: bigint) => bigint | [bigint, number];

const cos = (f: Fixed, x: bigint) => f.sin(x + f.halfPi);
const grown = (f: Fixed, x: bigint) => ((value, count) => value << BigInt(count))(...f.exp(x));
const beside = (f: Fixed, x: bigint) => f.sqrt(f.one - f.mul(x, x));

/** Each takes sizes: its sign is that of JavaScript's result. */
const METHODS: Readonly<Record<string, Method>> = {
  exp: (f, x) => f.exp(x),
  exp2: (f, x) => f.exp(f.mul(x, f.ln2)),
  pow: (f, x, y) => f.exp(f.mul(y, f.log(x < 0n ? -x : x))),
  log: (f, x) => f.log(x),
  log2: (f, x) => f.div(f.log(x), f.ln2),
  inverseSqrt: (f, x) => f.div(f.one, f.sqrt(x)),
  sin: (f, x) => f.sin(x),
  cos,
  tan: (f, x) => f.div(f.sin(x), cos(f, x)),
  asin: (f, x) => f.atan2(x, beside(f, x)),
  acos: (f, x) => f.atan2(beside(f, x), x),
  atan: (f, x) => f.atan2(x, f.one),
  atan2: (f, y, x) => f.atan2(y, x),
  sinh: (f, x) => [grown(f, x) - grown(f, -x), -1],
  cosh: (f, x) => [grown(f, x) + grown(f, -x), -1],
  tanh: (f, x) => f.one - 2n * f.div(f.one, f.one + grown(f, 2n * clamped(x, 40n * f.one))),
  asinh: (f, x) => f.log((x < 0n ? -x : x) + f.sqrt(f.mul(x, x) + f.one)),
  acosh: (f, x) => f.log(x + f.sqrt(f.mul(x, x) - f.one)),
  atanh: (f, x) => [f.log(f.div(f.one + x, f.one - x)), -1],
};

const clamped = (x: bigint, most: bigint): bigint => x > most ? most : x < -most ? -most : x;

/** `size` times 2^`power`, without the last bits, whose noise would tip a result that is a tie. */
function withoutNoise(size: bigint, power: number): [bigint, number] {
  const noise = Math.max(0, bitLength(size) - 150);
  return [size + (1n << BigInt(noise) >> 1n) >> BigInt(noise), power + noise];
}

/**
 * WGSL's builtin `name` of `args`, correctly rounded to an f32 or a double. `rough` is JavaScript's
 * own result, which stands at the special cases that all engines share, and for the other builtins.
 */
export function elementary(name: string, args: number[], rough: number, isSingle: boolean): number {
  if (!(name in METHODS) || rough === 0 || ![rough, ...args].every(Number.isFinite)) return rough;
  if (args[0] === 0 && args.length === 2) return rough;
  const reach = Math.max(...args.map((x) => Math.abs(Math.log2(Math.abs(x) || 1))));
  const bits = LEAST_BITS + (reach < 32 ? 64 : 2400);
  if (!made.has(bits)) made.set(bits, new Fixed(bits));
  const fixed = made.get(bits)!;
  const [value, power = 0] = [METHODS[name](fixed, fixed.of(args[0]), fixed.of(args[1] ?? 0))]
    .flat();
  const size = value < 0 ? -value as bigint : value as bigint;
  const exact = withoutNoise(size, Number(power) - bits);
  return Math.sign(rough) * nearestFloat(...exact, isSingle ? "f32" : "f64");
}
