// The values of constants, and WGSL's arithmetic on them.

import { elementary } from "../core/elementary.ts";
import { nearestFloat, nearestInteger } from "../core/rounding.ts";
import * as T from "./types.ts";

/** An integer is a `bigint`, a float a `number`, and a vector, array or struct a list. */
export type Value = bigint | number | boolean | readonly Value[];

const WIDTHS = new Map<T.Type, [bits: number, isSigned: boolean]>([
  [T.I32, [32, true]],
  [T.U32, [32, false]],
  [T.I64, [64, true]],
  [T.U64, [64, false]],
  [T.LONGLONG, [64, true]],
  [T.ULONGLONG, [64, false]],
]);

/** Untyped integers go no further, so that a chain of products cannot grow without end. */
const UNTYPED_LIMIT = 2n ** 128n;

/** `operation` on each component of `values`. A scalar goes with every component. */
function mapScalars(
  values: readonly (Value | undefined)[],
  operation: (...scalars: Value[]) => Value | undefined,
): Value | undefined {
  if (values.includes(undefined)) return undefined;
  const list = values.find(Array.isArray);
  if (!list) return operation(...values as Value[]);
  const results = list.map((_, k) =>
    mapScalars(values.map((value) => Array.isArray(value) ? value[k] : value), operation)
  );
  return results.includes(undefined) ? undefined : results as Value[];
}

export function everyScalar(value: Value, holds: (scalar: Value) => boolean): boolean {
  return Array.isArray(value) ? value.every((each) => everyScalar(each, holds)) : holds(value);
}

export function rangeOf(type: T.Type): [least: bigint, greatest: bigint] {
  const [bits, isSigned] = WIDTHS.get(type)!;
  const count = 2n ** BigInt(bits);
  return isSigned ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** An exact result as `type` holds it: rounded or wrapped. Untyped ones that overflow have no value. */
function settled(value: Value, type: T.Type): Value | undefined {
  if (typeof value === "number") {
    if (type === T.ANY_FLOAT) return Number.isFinite(value) ? value : undefined;
    return type === T.F32 ? Math.fround(value) : type === T.F16 ? undefined : value;
  }
  if (typeof value !== "bigint") return value;
  const width = WIDTHS.get(type);
  if (width) return (width[1] ? BigInt.asIntN : BigInt.asUintN)(width[0], value);
  return value < UNTYPED_LIMIT && value > -UNTYPED_LIMIT ? value : undefined;
}

/** Converts to the scalar `type`: floats round to nearest, or toward zero into an integer's range. */
export function converted(value: Value | undefined, type: T.Type): Value | undefined {
  return mapScalars([value], (scalar) => {
    if (type === T.BOOL) return Number(scalar) !== 0;
    if (T.isFloat(type)) {
      // By way of a double, a long integer would be rounded twice.
      const isDirect = type === T.F32 && typeof scalar === "bigint";
      return settled(isDirect ? nearestFloat(scalar, 0, "f32") : Number(scalar), type);
    }
    if (typeof scalar !== "number") return settled(BigInt(scalar as bigint), type);
    if (!Number.isFinite(scalar) || !WIDTHS.has(type)) return undefined;
    const [least, greatest] = rangeOf(type);
    const whole = BigInt(Math.trunc(scalar));
    return whole < least ? least : whole > greatest ? greatest : whole;
  });
}

function hexFloatValue(digits: string): number {
  const [, whole, fraction = "", power = "0"] = /^0x(\w*?)(?:\.(\w*?))?(?:p(.*))?$/i.exec(digits)!;
  const significand = BigInt(`0x0${whole}${fraction}`);
  const exponent = Number(power) - 4 * fraction.length;
  if (Math.abs(exponent) > 5000) return significand === 0n || exponent < 0 ? 0 : Infinity;
  // The exact decimal expansion lets JavaScript do the one rounding.
  return exponent >= 0
    ? Number(significand << BigInt(exponent))
    : Number(`${significand * 5n ** BigInt(-exponent)}e${exponent}`);
}

/** An integer is not wrapped, so it may lie outside its type. */
export function literalOf(text: string): { type: T.Type; value?: Value } {
  if (text === "true" || text === "false") return { type: T.BOOL, value: text === "true" };
  const isHex = /^0x/i.test(text);
  const suffixes = isHex && !/p/i.test(text) ? /(l[iu]|[iu])$/ : /(l[iuf]|[iufh])$/;
  const suffix = suffixes.exec(text)?.[0] ?? "";
  const digits = text.slice(0, text.length - suffix.length);
  const isFraction = (isHex ? /[.p]/i : /[.e]/i).test(digits);
  const type = T.SUFFIXES[suffix] ?? (isFraction ? T.ANY_FLOAT : T.ANY_INTEGER);
  if (T.isInteger(type)) {
    return { type, value: isFraction ? undefined : settled(BigInt(digits), T.ANY_INTEGER) };
  }
  return { type, value: settled(isHex ? hexFloatValue(digits) : Number(digits), type) };
}

export function unaryValue(
  operator: string,
  operand: Value | undefined,
  type: T.Type,
): Value | undefined {
  return mapScalars([operand], (x) => {
    if (typeof x === "boolean") return !x;
    return settled(operator === "-" ? -(x as number) : ~(x as bigint), type);
  });
}

// These serve numbers and bigints alike.
const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a && b,
  "||": (a, b) => a || b,
};

/** `left operator right`, where both are made of the scalar `type`. */
export function binaryValue(
  operator: string,
  left: Value | undefined,
  right: Value | undefined,
  type: T.Type,
): Value | undefined {
  if (left === undefined || right === undefined) return undefined;
  return mapScalars([left, right], (a, b) => {
    if (b === 0n && "/%".includes(operator)) return undefined;
    if (operator === "<<" || operator === ">>") {
      if (T.isLong(type)) b = (b as bigint) & 63n;
      if ((b as bigint) < 0n || (b as bigint) > 64n) return undefined;
    }
    const result = OPERATORS[operator](a as number, b as number);
    return type === T.BOOL ? Boolean(result) : settled(result, type);
  });
}

// These serve bigints too. As in the library's routines, a NaN is skipped and -0 is below +0.
const ON_ANY_NUMBER: Record<string, (...operands: number[]) => number> = {
  abs: (x) => x < 0 || Object.is(x, -0) ? -x : x,
  min: (a, b) => b < a || a !== a || (a === 0 && Object.is(b, -0)) ? b : a,
  max: (a, b) => b > a || a !== a || (b === 0 && Object.is(a, -0)) ? b : a,
  clamp: (x, low, high) => ON_ANY_NUMBER.min(ON_ANY_NUMBER.max(x, low), high),
};

const ON_FLOATS: Record<string, (...operands: number[]) => number> = {
  ...Object.fromEntries(
    `acos acosh asin asinh atan atan2 atanh ceil cos cosh exp floor log log2 sign sin sinh sqrt
    tan tanh trunc`.split(/\s+/).map((name) => [name, Math[name as "pow"]]),
  ),
  // C99 gives 1 where JavaScript gives NaN.
  pow: (x, y) => x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : Math.pow(x, y),
  exp2: (x) => 2 ** x,
  inverseSqrt: (x) => 1 / Math.sqrt(x),
  fract: (x) => x - Math.floor(x),
  round: nearestInteger,
  degrees: (x) => x * (180 / Math.PI),
  radians: (x) => x * (Math.PI / 180),
  saturate: (x) => ON_ANY_NUMBER.clamp(x, 0, 1),
  step: (edge, x) => Number(edge <= x),
  mix: (a, b, t) => a * (1 - t) + b * t,
};

/** A WGSL builtin on constants made of the scalar `type`, where that is known here. */
export function builtinValue(
  name: string,
  operands: readonly (Value | undefined)[],
  type: T.Type,
  isReproducible: boolean,
): Value | undefined {
  if (name === "select") return mapScalars(operands, (no, yes, holds) => holds ? yes : no);
  const operation = ON_ANY_NUMBER[name] ?? (T.isFloat(type) ? ON_FLOATS[name] : undefined);
  return operation && mapScalars(operands, (...scalars) => {
    const x = scalars as number[];
    const rough = operation(...x);
    return settled(isReproducible ? elementary(name, x, rough, type === T.F32) : rough, type);
  });
}

export function zeroOf(type: T.Type): Value | undefined {
  if (type.kind === "scalar") return converted(0n, type);
  return type.kind === "vector" ? Array(type.count).fill(zeroOf(type.element!)) : undefined;
}

/** The 64-bit value of `type` whose words, low first, are `words`. */
export function fromWords(words: readonly (Value | undefined)[], type: T.Type): Value | undefined {
  if (words.length !== 2 || words.some((word) => typeof word !== "bigint")) return undefined;
  const bits = (words[0] as bigint) | (words[1] as bigint) << 32n;
  return type === T.DOUBLE
    ? new Float64Array(BigUint64Array.of(bits).buffer)[0]
    : settled(bits, type);
}
