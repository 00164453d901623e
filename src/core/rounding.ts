// Rounding to nearest on the host, with ties to even.

const FORMATS = {
  f32: { digits: 24, leastPower: -149 },
  f64: { digits: 53, leastPower: -1074 },
};

/** The bits in the size of `x`. Zero has one. */
export const bitLength = (x: bigint): number => (x < 0n ? -x : x).toString(2).length;

export const nearestInteger = (x: number): number =>
  Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);

/** `units` times 2^`power`, rounded once. One too large for an f32 is left for `Math.fround`. */
export function nearestFloat(units: bigint, power: number, type: "f32" | "f64"): number {
  if (units === 0n) return 0;
  if (units < 0n) return -nearestFloat(-units, power, type);
  const { digits, leastPower } = FORMATS[type];
  const unit = Math.max(power + bitLength(units) - digits, leastPower);
  const dropped = BigInt(unit - power);
  const bias = dropped > 0n ? (1n << dropped - 1n) - 1n + (units >> dropped & 1n) : 0n;
  // In two steps, because the power alone may be out of range.
  const half = unit >> 1;
  return Number(units + bias >> dropped) * 2 ** half * 2 ** (unit - half);
}
