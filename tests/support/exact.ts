// Exact arithmetic on floats, in BigInt: the reference for results that JavaScript does not give.

const FORMATS = {
  f16: { precision: 11, least: -24, largest: 65504 },
  f32: { precision: 24, least: -149, largest: 2 ** 128 - 2 ** 104 },
  f64: { precision: 53, least: -1074, largest: Number.MAX_VALUE },
};

const view = new DataView(new ArrayBuffer(8));

/** A finite number as `[integer, scale]`, whose value is integer * 2^scale. */
export function exactly(x) {
  view.setFloat64(0, x);
  const field = (view.getUint16(0) >> 4) & 0x7ff;
  const scale = Math.max(field, 1) - 1075;
  const size = (view.getBigUint64(0) & 0xfffffffffffffn) | (field > 0 ? 0x10000000000000n : 0n);
  return [x < 0 ? -size : size, scale];
}

/** integer * 2^scale, rounded to an integer in one of CUDA's four modes. */
export function roundToInteger([integer, scale], mode) {
  if (scale >= 0) return integer << BigInt(scale);
  const shift = BigInt(-scale);
  const floor = integer >> shift;
  const rest = integer - (floor << shift);
  if (rest === 0n || mode === "rd") return floor;
  if (mode === "ru") return floor + 1n;
  if (mode === "rz") return integer < 0n ? floor + 1n : floor;
  return rest + (floor & 1n) > 1n << (shift - 1n) ? floor + 1n : floor;
}

/** integer * 2^scale, rounded to a float of `type`. */
export function roundToFloat([integer, scale], type, mode = "rn") {
  if (integer === 0n) return 0;
  const { precision, least, largest } = FORMATS[type];
  const sign = integer < 0n ? -1 : 1;
  const hex = (sign < 0 ? -integer : integer).toString(16);
  const length = 4 * (hex.length - 1) + 32 - Math.clz32(parseInt(hex[0], 16));
  const unit = Math.max(least, scale + length - precision);
  const size = Math.abs(Number(roundToInteger([integer, scale - unit], mode))) * 2 ** unit;
  const mayBeInfinite = mode === "rn" || mode === (sign < 0 ? "rd" : "ru");
  return sign * (size <= largest ? size : mayBeInfinite ? Infinity : largest);
}

/** a * b + c, rounded once to `type`. */
export function exactFma(a, b, c, type) {
  if (!Number.isFinite(a) || !Number.isFinite(b) || a === 0 || b === 0) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [[x, xScale], [y, yScale], [z, zScale]] = [exactly(a), exactly(b), exactly(c)];
  const scale = Math.min(xScale + yScale, zScale);
  const sum = ((x * y) << BigInt(xScale + yScale - scale)) + (z << BigInt(zScale - scale));
  return roundToFloat([sum, scale], type);
}
