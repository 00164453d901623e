// Checks a draw's parameters: numbers at once, and arrays by rules that the shader applies.

import {
  above,
  endsOf,
  isWithin,
  type Parameter,
  type Range,
} from "../../../wgsl/random/laws/table.ts";
import type { Width } from "../../../wgsl/random/laws/widths.ts";
import { checkNumber, encodeValue, type ScalarType, show } from "../../core/values.ts";
import { checkLength } from "../../elementwise/apply.ts";
import { checkArray, DeviceArray } from "../../gpu/array.ts";
import type { Input, Rule } from "./sampler.wgsl.ts";
import { type Destination, DRAW_TYPES, type Source } from "./source.ts";

/** A checked parameter. */
export interface Argument {
  readonly input: Input;
  /** An array, or the words of one value. */
  readonly value: DeviceArray<ScalarType> | readonly number[];
  /** One real value, as its width holds it. */
  readonly number?: number;
  readonly rules: readonly Rule[];
}

export const rounded = (x: number, width: Width): number => width === "f32" ? Math.fround(x) : x;

function describe(range: Range, width: Width): string {
  const [least, most] = endsOf(range, width);
  if (most === Infinity) return "a number";
  const low = least > 0 && least < 1e-30 ? `above 0 (at least ${least.toPrecision(3)})` : "";
  if (most <= 1e30) return low ? `${low} and at most ${most}` : `from ${least} to ${most}`;
  return `${least < 0 ? "" : `${low || "0 or more"} and `}finite as an ${width}`;
}

/** `value` as `width` holds it, if that is in `range`. */
function checkInRange(what: string, value: unknown, range: Range, width: Width): number {
  const number = rounded(checkNumber(what, value), width);
  const [least, most] = endsOf(range, width).map((end) => rounded(end, width));
  if (number >= least && number <= most) return number;
  throw new RangeError(`${what} must be ${describe(range, width)}; got ${value}`);
}

export const isArray = (value: unknown): boolean => value instanceof DeviceArray;

/** An array of one of `types`, with a value for each element, that the shader reads as `type`. */
export function arrayArgument(
  { context }: Source,
  { call, length }: Destination,
  { name, type }: Input,
  value: unknown,
  types: readonly ScalarType[],
): Argument {
  const what = `${call}'s ${name}`;
  const array = checkLength(what, checkArray(what, value, types, context), length);
  return { input: { name, type, stored: array.type }, value: array, rules: [] };
}

export function argumentOf(
  source: Source,
  destination: Destination,
  { name, range, initial }: Parameter,
  width: Width,
  value: unknown = initial,
): Argument {
  const what = `${destination.call}'s ${name}`;
  const input: Input = { name, type: range ? width : "u32" };
  if (typeof value === "object" && value !== null) {
    const argument = arrayArgument(source, destination, input, value, range ? DRAW_TYPES : ["u32"]);
    if (!range) return argument;
    const holds = isWithin(`given.${name}`, range, width);
    return { ...argument, rules: [{ name, holds, must: `be ${describe(range, width)}` }] };
  }
  const number = range && checkInRange(what, value, range, width);
  return { input, value: encodeValue(what, number ?? value, input.type), number, rules: [] };
}

/** What two bounds must satisfy, on the host and in WGSL. */
export interface Relation {
  readonly must: string;
  readonly holds: string;
  test(min: number, max: number): boolean;
}

export const ordered = (width: Width): Relation => ({
  must: "be below max",
  holds: above("given.max", "given.min", width),
  test: (min, max) => min < max,
});

/** Checks the arguments `min` and `max` now if both are numbers, and else gives the shader's rule. */
export function boundsRules(
  call: string,
  given: readonly Argument[],
  { must, holds, test }: Relation,
): Rule[] {
  const [min, max] = ["min", "max"].map((name) => given.find(({ input }) => input.name === name)!);
  if (min.number === undefined || max.number === undefined) return [{ name: "min", holds, must }];
  if (test(min.number, max.number)) return [];
  throw new RangeError(
    `${call}'s min must ${must}; as ${min.input.type}, they are ${min.number} and ${max.number}`,
  );
}

/** `value`, if it is an array or a typed array of 1 to `most` items. */
export function checkList(what: string, value: unknown, most: number): ArrayLike<unknown> {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) {
    throw new TypeError(`${what} must be an array or a typed array; got ${show(value)}`);
  }
  const list = value as ArrayLike<unknown>;
  if (list.length >= 1 && list.length <= most) return list;
  throw new RangeError(`${what} must have from 1 to ${most} values; got ${list.length}`);
}

/** The numbers of `list`, if each is in `range`. */
export function checkNumbers(
  what: string,
  list: ArrayLike<unknown>,
  range: Range,
  width: Width,
): Float64Array {
  const [least, most] = endsOf(range, width);
  const numbers = new Float64Array(list.length);
  for (let k = 0; k < list.length; k++) {
    const x = list[k];
    const isPlain = typeof x === "number" && x >= least && x <= most;
    numbers[k] = isPlain ? x : checkInRange(`${what}[${k}]`, x, range, width);
  }
  return numbers;
}
