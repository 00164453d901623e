// Exact WGSL spellings of numbers. Plain interpolation would turn 1.0 into 1 and -0 into 0.

/** The low 32 bits of `value`, as a `u32` literal. */
export function u32(value: number | bigint): string {
  const word = typeof value === "bigint" ? Number(BigInt.asUintN(32, value)) : value >>> 0;
  return `0x${word.toString(16).padStart(8, "0")}u`;
}

/** The low 64 bits of `value`, as a `vec2u` with the low word first. */
export function words(value: bigint): string {
  return `vec2u(${u32(value)}, ${u32(value >> 32n)})`;
}

/** The bit pattern of a double. */
export function doubleBits(value: number): bigint {
  return new BigUint64Array(Float64Array.of(value).buffer)[0];
}

/** The high word of a double, as a `u32` literal. */
export const highWord = (value: number): string => u32(doubleBits(value) >> 32n);

function hexFloat(value: number, suffix: string): string {
  if (value === 0) return `0.0${suffix}`;
  const bits = doubleBits(Math.abs(value));
  const fraction = (bits & (2n ** 52n - 1n)).toString(16).padStart(13, "0").replace(/0+$/, "");
  const text = `0x1.${fraction || "0"}p${Number(bits >> 52n) - 1023}${suffix}`;
  return value < 0 ? `(-${text})` : text;
}

/** The nearest f32. Constant unless it is -0, subnormal or not finite: compilers mangle those. */
export function f32(value: number): string {
  const rounded = Math.fround(value);
  const size = Math.abs(rounded);
  if (Object.is(rounded, 0) || (size >= 2 ** -126 && size < Infinity)) {
    return hexFloat(rounded, "f");
  }
  return `lw_float_from_bits(${u32(new Uint32Array(Float32Array.of(rounded).buffer)[0])})`;
}

/** Two f32, as a `vec2f` constant. */
export function pair(parts: readonly [number, number]): string {
  return `vec2f(${parts.map(f32).join(", ")})`;
}

/** A bare `f64` literal of a normal number or +0, for code that only native targets see. */
export function f64(value: number): string {
  return hexFloat(value, "lf");
}

/** Any double, as a constant of the library's `double` type. */
export function double(value: number): string {
  return `double(${words(doubleBits(value))})`;
}
