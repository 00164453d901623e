/** The type of an array's elements. */
export type ElementType = "f16" | "f32" | "f64" | "i32" | "u32" | "i64" | "u64";

/** The 32- and 64-bit element types. */
export type ScalarType = "f32" | "f64" | "i32" | "u32" | "i64" | "u64";

/** A JavaScript value for an element: a 64-bit integer is a `bigint` or a safe-integer `number`. */
export type ValueOf<T extends ElementType> = T extends "i64" | "u64" ? bigint | number : number;

export const ELEMENT_TYPES: readonly ElementType[] = [
  "f16",
  "f32",
  "f64",
  "i32",
  "u32",
  "i64",
  "u64",
];

export const SCALARS: readonly ScalarType[] = ["f32", "f64", "i32", "u32", "i64", "u64"];

/** `value` as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") {
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}...` : value);
  }
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value) && value.length <= 4) {
    return `[${value.map((item) => Array.isArray(item) ? "[...]" : show(item)).join(", ")}]`;
  }
  return `an object (${value.constructor?.name ?? "no prototype"})`;
}

/** `value`, if it is one of `choices`. */
export function checkChoice<T>(what: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new TypeError(`${what} must be one of ${choices.map(show).join(", ")}; got ${show(value)}`);
}

/** `value`, if it is a number. */
export function checkNumber(what: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw new TypeError(`${what} must be a number; got ${show(value)}`);
}

/** `value`, if it is a finite number. */
export function checkFinite(what: string, value: unknown): number {
  if (Number.isFinite(checkNumber(what, value))) return value as number;
  throw new RangeError(`${what} must be finite; got ${value}`);
}

/** `p`, if it is from 0 to 1. It is never -0. */
export function checkProbability(what: string, p: unknown): number {
  if (checkNumber(what, p) >= 0 && (p as number) <= 1) return p as number + 0;
  throw new RangeError(`${what} must be from 0 to 1; got ${show(p)}`);
}

/** `value`, if it is an integer from `min` to `max`. */
export function checkInteger(
  what: string,
  value: unknown,
  min: number = 0,
  max: number = Number.MAX_SAFE_INTEGER,
): number {
  const number = checkNumber(what, value);
  if (Number.isInteger(number) && number >= min && number <= max) return number + 0;
  throw new RangeError(`${what} must be an integer from ${min} to ${max}; got ${number}`);
}

/** A `bigint` or safe-integer `number` as a `bigint`, if it fits `type`. */
export function checkInteger64(what: string, value: unknown, type: "i64" | "u64" = "u64"): bigint {
  if (typeof value !== "bigint" && typeof value !== "number") {
    throw new TypeError(`${what} must be a bigint or a number; got ${show(value)}`);
  }
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw new RangeError(
      `${what} must be a safe integer, or a bigint past 2^53 - 1; got ${value}`,
    );
  }
  const integer = BigInt(value);
  if (integer === (type === "u64" ? BigInt.asUintN : BigInt.asIntN)(64, integer)) return integer;
  const range = type === "u64" ? "0 to 2^64 - 1" : "-2^63 to 2^63 - 1";
  throw new RangeError(`${what} must be from ${range}; got ${value}`);
}

/** `options`, if it is an object with no key outside `keys`: a misspelt option is not ignored. */
export function checkOptions<T>(what: string, options: T, keys: readonly string[]): T {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`${what} must be an object; got ${show(options)}`);
  }
  for (const key of Object.keys(options)) {
    if (!keys.includes(key) && options[key as keyof T] !== undefined) {
      throw new TypeError(
        `${what} cannot have ${show(key)}; the names are: ${keys.join(", ") || "(none)"}`,
      );
    }
  }
  return options;
}

/** The options of `call`, which may be left out, checked by {@link checkOptions}. */
export function optionsOf<T extends object>(
  call: string,
  options: T | undefined,
  keys: readonly (keyof T & string)[],
): Partial<T> {
  return options === undefined ? {} : checkOptions(`${call}'s options`, options, keys);
}

/** The low and high words of a 64-bit integer. */
export function wordsOf(value: bigint): [number, number] {
  return [Number(value & 0xffffffffn), Number((value >> 32n) & 0xffffffffn)];
}

const scratch = new DataView(new ArrayBuffer(8));

/** The bits of `value` as an element of `type`, low word first. Floats round to nearest. */
export function encodeValue(what: string, value: unknown, type: ElementType): [number, number] {
  if (type === "i64" || type === "u64") return wordsOf(checkInteger64(what, value, type));
  if (type === "u32") return [checkInteger(what, value, 0, 2 ** 32 - 1), 0];
  if (type === "i32") return [checkInteger(what, value, -(2 ** 31), 2 ** 31 - 1) >>> 0, 0];
  const number = checkNumber(what, value);
  scratch.setFloat64(0, type === "f64" ? number : 0, true);
  if (type === "f32") scratch.setFloat32(0, number, true);
  if (type === "f16") scratch.setFloat16(0, number, true);
  return [scratch.getUint32(0, true), scratch.getUint32(4, true)];
}
