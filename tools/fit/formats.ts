// The number formats that a generated constant can have.

import { type Real, real } from "../mpfr/real.ts";

/** What a generated file can hold. */
export type Value = number | bigint | readonly Value[];

export interface Format {
  /** The nearest number that the format holds. */
  round(x: Real): Real;
  /** How a generated file holds that number. */
  encode(x: Real): Value;
}

/** Floating point with `bits` significant bits, at most 53. Written as a number. */
export function floating(bits: number): Format {
  return { round: (x) => x.roundToBits(bits), encode: (x) => x.roundToBits(bits).toNumber() };
}

export const F32 = floating(24);
export const F64 = floating(53);

/** Multiples of 2^-fractionBits. Written as the signed bigint that counts them. */
export function fixed(fractionBits: number): Format {
  return {
    round: (x) => x.scale(fractionBits).round().scale(-fractionBits),
    encode: (x) => x.scale(fractionBits).toBigInt(),
  };
}

/** A sum of parts, each holding what those before it left over. Written as an array. */
export function sumOf(...formats: Format[]): Format {
  const split = (x: Real): Real[] => {
    let rest = x;
    return formats.map((format) => {
      const part = format.round(rest);
      rest = rest.sub(part);
      return part;
    });
  };
  return {
    round: (x) => split(x).reduce((sum, part) => sum.add(part), real(0)),
    encode: (x) => split(x).map((part, k) => formats[k].encode(part)),
  };
}
