import { bitLength, nearestFloat } from "../core/rounding.ts";

const scratch = new DataView(new ArrayBuffer(8));

/** An exact number, `units * 2 ** exponent`. Every double is one; so are their sums and products. */
export class Dyadic {
  constructor(readonly units: bigint, readonly exponent: number = 0) {}

  /** Exactly `value`, which is finite. */
  static of(value: number): Dyadic {
    if (Number.isSafeInteger(value)) return new Dyadic(BigInt(value));
    scratch.setFloat64(0, value);
    const field = (scratch.getUint16(0) >> 4) & 0x7ff;
    // The sign and exponent give way to the leading bit, which a subnormal lacks.
    scratch.setUint16(0, (scratch.getUint16(0) & 0xf) | (field > 0 ? 0x10 : 0));
    const size = scratch.getBigInt64(0);
    return new Dyadic(value < 0 ? -size : size, Math.max(1, field) - 1075);
  }

  plus(other: Dyadic): Dyadic {
    const [low, high] = this.exponent <= other.exponent ? [this, other] : [other, this];
    const aligned = high.units << BigInt(high.exponent - low.exponent);
    return new Dyadic(low.units + aligned, low.exponent);
  }

  minus(other: Dyadic): Dyadic {
    return this.plus(new Dyadic(-other.units, other.exponent));
  }

  times(other: Dyadic): Dyadic {
    return new Dyadic(this.units * other.units, this.exponent + other.exponent);
  }

  /** The double nearest to this over `divisor`, ties to even; NaN unless `divisor` is positive. */
  over(divisor: bigint): number {
    if (divisor <= 0n) return NaN;
    if (this.units < 0n) return -new Dyadic(-this.units, this.exponent).over(divisor);
    // Enough bits to round, with the lowest set if anything lies below it.
    const extra = 56 + bitLength(divisor);
    const dividend = this.units << BigInt(extra);
    const quotient = (dividend / divisor) | (dividend % divisor === 0n ? 0n : 1n);
    return nearestFloat(quotient, this.exponent - extra, "f64");
  }
}

/** `count` times the sum of (x - mean x)(y - mean y), from the sums of x, of y and of x y. */
export function centred(count: number, sumX: Dyadic, sumY: Dyadic, products: Dyadic): Dyadic {
  return products.times(Dyadic.of(count)).minus(sumX.times(sumY));
}

/** What divides {@link centred} to give a sample covariance. */
export function orderedPairs(count: number): bigint {
  return BigInt(count) * BigInt(count - 1);
}
