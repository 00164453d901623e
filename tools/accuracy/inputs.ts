// Seeded arguments for each function: over all bit patterns, and crowded where it is hard.

import { drawing } from "../math/drawing.ts";
import { type FloatType, FORMATS, largestOf } from "../math/formats.ts";
import { FUNCTIONS, typesOf } from "../math/mod.ts";

export type Column =
  | Float32Array<ArrayBuffer>
  | Float64Array<ArrayBuffer>
  | Int32Array<ArrayBuffer>;

export function columnOf(type: FloatType | "i32", values: readonly number[]): Column {
  return new (type === "i32" ? Int32Array : FORMATS[type].Array)(values);
}

/** The values at which functions have special cases, with both signs. */
function specialValues(type: FloatType | "i32"): number[] {
  if (type === "i32") return [0, 1, -1, 277, -278, 2098, -2099, 2 ** 31 - 1, -(2 ** 31)];
  const { precision, minExponent } = FORMATS[type];
  const epsilon = 2 ** (1 - precision);
  const leastNormal = 2 ** minExponent;
  const sizes = [
    ...[0, leastNormal * epsilon, leastNormal * (1 - epsilon), leastNormal],
    ...[0.5, 1 - epsilon / 2, 1, 1 + epsilon, 2, 3, 2 ** precision - 1, 2 ** precision],
    ...[largestOf(type), Infinity],
  ];
  return [...sizes, ...sizes.map((size) => -size), NaN];
}

/** One array for each argument: every combination of special values, then `count` drawn cases. */
export function inputsOf(name: string, type: FloatType, count: number, seed: number): Column[] {
  const d = drawing(type, seed);
  const { inputs } = typesOf(name, type);
  const { hard, specials = inputs.map(specialValues) } = FUNCTIONS[name];
  const draws = [...inputs.length === 1 ? [d.anything] : [], ...hard(d)];
  const cases = specials.reduce<number[][]>(
    (starts, values) => starts.flatMap((start) => values.map((value) => [...start, value])),
    [[]],
  );
  for (let k = 0; k < count; k++) cases.push([draws[k % draws.length]()].flat());
  return inputs.map((input, k) => columnOf(input, cases.map((each) => each[k])));
}
