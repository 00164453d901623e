import { type Binary, mpfr, NEAREST, type Unary } from "./library.ts";

/** Whatever converts to a {@link Real}. A string is a decimal number. */
export type RealLike = Real | number | bigint | string;

let precision = 256;

/** Runs `work` with every result rounded to `bits` bits instead of 256. */
export function withPrecision<T>(bits: number, work: () => T): T {
  const outer = precision;
  precision = bits;
  try {
    return work();
  } finally {
    precision = outer;
  }
}

/** The bits in each result. */
export const currentPrecision = (): number => precision;

const HEADER_BYTES = 32;
const SLAB_BYTES = 1 << 16;
let slab = { memory: new ArrayBuffer(0), start: null as Deno.PointerValue, used: 0 };

/** An immutable number in high precision. Its memory is JavaScript's, so nothing needs freeing. */
export class Real {
  /** Keeps the memory under `#at` alive. */
  readonly memory: ArrayBuffer;
  readonly #at: Deno.PointerValue;

  private constructor() {
    const bytes = HEADER_BYTES + 8 * Math.ceil(precision / 64);
    if (slab.used + bytes > slab.memory.byteLength) {
      const memory = new ArrayBuffer(Math.max(SLAB_BYTES, bytes));
      slab = { memory, start: Deno.UnsafePointer.of(memory), used: 0 };
    }
    this.memory = slab.memory;
    this.#at = Deno.UnsafePointer.offset(slab.start!, slab.used);
    const limbs = Deno.UnsafePointer.offset(slab.start!, slab.used + HEADER_BYTES);
    mpfr.mpfr_custom_init_set(this.#at, 0, 0n, BigInt(precision), limbs);
    slab.used += bytes;
  }

  static of(value: RealLike): Real {
    if (value instanceof Real) return value;
    const result = new Real();
    if (typeof value === "number") mpfr.mpfr_set_d(result.#at, value, NEAREST);
    else if (mpfr.mpfr_set_str(result.#at, new TextEncoder().encode(`${value}\0`), 10, NEAREST)) {
      throw new RangeError(`"${value}" is not a decimal number`);
    }
    return result;
  }

  static pi(): Real {
    const result = new Real();
    mpfr.mpfr_const_pi(result.#at, NEAREST);
    return result;
  }

  /** MPFR's function `name` of this. */
  unary(name: Unary): Real {
    const result = new Real();
    mpfr[`mpfr_${name}`](result.#at, this.#at, NEAREST);
    return result;
  }

  /** MPFR's function `name` of this and `other`. */
  binary(name: Binary, other: RealLike): Real {
    const [operand, result] = [Real.of(other), new Real()];
    mpfr[`mpfr_${name}`](result.#at, this.#at, operand.#at, NEAREST);
    return result;
  }

  add(other: RealLike): Real {
    return this.binary("add", other);
  }
  sub(other: RealLike): Real {
    return this.binary("sub", other);
  }
  mul(other: RealLike): Real {
    return this.binary("mul", other);
  }
  div(other: RealLike): Real {
    return this.binary("div", other);
  }
  pow(other: RealLike): Real {
    return this.binary("pow", other);
  }
  fmod(other: RealLike): Real {
    return this.binary("fmod", other);
  }
  neg(): Real {
    return this.unary("neg");
  }
  abs(): Real {
    return this.unary("abs");
  }
  sqrt(): Real {
    return this.unary("sqrt");
  }
  rsqrt(): Real {
    return this.unary("rec_sqrt");
  }
  exp(): Real {
    return this.unary("exp");
  }
  exp2(): Real {
    return this.unary("exp2");
  }
  expm1(): Real {
    return this.unary("expm1");
  }
  log(): Real {
    return this.unary("log");
  }
  log1p(): Real {
    return this.unary("log1p");
  }
  sin(): Real {
    return this.unary("sin");
  }
  cos(): Real {
    return this.unary("cos");
  }
  atanh(): Real {
    return this.unary("atanh");
  }
  erf(): Real {
    return this.unary("erf");
  }
  erfc(): Real {
    return this.unary("erfc");
  }
  floor(): Real {
    return this.unary("rint_floor");
  }
  ceil(): Real {
    return this.unary("rint_ceil");
  }
  /** The nearest integer, ties to even. */
  round(): Real {
    return this.unary("rint");
  }

  /** log |gamma(x)|. */
  lgamma(): Real {
    const result = new Real();
    mpfr.mpfr_lgamma(result.#at, new Int32Array(1), this.#at, NEAREST);
    return result;
  }

  /** The nearest number with `bits` significant bits. */
  roundToBits(bits: number): Real {
    return withPrecision(bits, () => this.unary("set"));
  }

  /** This times 2^power. */
  scale(power: number): Real {
    const result = new Real();
    mpfr.mpfr_mul_2si(result.#at, this.#at, BigInt(power), NEAREST);
    return result;
  }

  /** The polynomial with these coefficients, lowest power first, at this point. */
  polynomial(coefficients: readonly Real[]): Real {
    const sum = Real.of(0);
    for (let k = coefficients.length - 1; k >= 0; k--) {
      mpfr.mpfr_fma(sum.#at, sum.#at, this.#at, coefficients[k].#at, NEAREST);
    }
    return sum;
  }

  /** -1, 0 or 1; 0 for NaN. */
  sign(): number {
    return Math.sign(mpfr.mpfr_sgn(this.#at));
  }

  /** floor(log2 |x|); -Infinity for zero, infinities and NaN. */
  exponent(): number {
    return mpfr.mpfr_regular_p(this.#at) ? Number(mpfr.mpfr_get_exp(this.#at)) - 1 : -Infinity;
  }

  /** The nearest double. */
  toNumber(): number {
    return mpfr.mpfr_get_d(this.#at, NEAREST);
  }

  /** The nearest f32. */
  toFloat(): number {
    return mpfr.mpfr_get_flt(this.#at, NEAREST);
  }

  /** The nearest integer. */
  toBigInt(): bigint {
    let total = 0n;
    for (let rest = this.round(); rest.sign() !== 0;) {
      const shift = Math.max(0, rest.exponent() - 52);
      const top = rest.scale(-shift).round();
      total += BigInt(top.toNumber()) << BigInt(shift);
      rest = rest.sub(top.scale(shift));
    }
    return total;
  }
}

/** Shorthand for {@link Real.of}. */
export const real = (value: RealLike): Real => Real.of(value);
