// Statements that the ways of summing a model's outputs share.

import { unroll } from "../../wgsl/template.ts";
import { termCount } from "../parallel/exact_adder.ts";
import type { OutputType } from "./types.ts";

/** A number in unrolled code, or the name of a loop's counter. */
export type Index = number | string;

/** Statements for each index from 0 to `last`. */
export type Repeat = (last: Index, name: string, statements: (index: Index) => string) => string;

export const looped: Repeat = (last, name, statements) =>
  `for (var ${name} = 0; ${name} <= ${last}; ${name}++) {\n${statements(name)}\n}`;

/** Unrolled code keeps the sums in registers, but is slow to compile where it is long. */
export const unrolled: Repeat = (last, _, statements) => unroll(Number(last) + 1, statements);

/** Statements for each output, then for its product with each output up to itself. */
export function forEachTerm(
  outputs: number,
  upTo: Repeat,
  output: (a: Index) => string,
  product: (term: string, a: Index, b: Index) => string,
): string {
  const products = (a: Index): string =>
    upTo(a, "b", (b) => product(`${outputs} + ${a} * (${a} + 1) / 2 + ${b}`, a, b));
  return upTo(outputs - 1, "a", (a) => `${output(a)}\n${products(a)}`);
}

/** Whether the output at `index` is an f32. */
export function isF32(types: readonly OutputType[], index: Index): string {
  if (new Set(types).size === 1) return `${types[0] === "f32"}`;
  const mask = types.reduce((bits, type, k) => bits + (type === "f32" ? 2 ** k : 0), 0);
  return `((${mask}u >> u32(${index})) & 1u) == 1u`;
}

/** Where the thread's `n`th path of a row lies in the dispatch, and whether that is in the block. */
export const offsetOf = (n: Index): string => `(row + thread + u32(${n}) * lw_workgroup_size)`;
export const isInside = (n: Index): string => `(${offsetOf(n)} - begin < end - begin)`;

/** Gives each path outside the block the pivots for its outputs, so that it adds 0. */
export const standIns = (together: number): string =>
  `if ((row < begin) | (end - row < ${together}u * lw_workgroup_size)) {
      ${unroll(together, (n) => `if (!${isInside(n)}) { values[${n}] = pivots; }`)}
    }`;

/** Notes in `faults` if output `a` of path `n` is not fit to add. A stand-in's are the first path's. */
export function noteFault(
  types: readonly OutputType[],
  values: string,
  n: Index,
  a: Index,
): string {
  return `
      if (!lw_is_fit_output(${values}[${a}], ${isF32(types, a)})) {
        atomicMax(&(*faults)[first_fault + u32(${a})], ~max(${offsetOf(n)}, begin));
      }`;
}

/** Sets each of `centres` to its pivot, as a double. */
export function widenPivots(types: readonly OutputType[], upTo: Repeat, from: string): string {
  return upTo(
    types.length - 1,
    "a",
    (a) => `centres[${a}] = lw_output_as_double(${from}[${a}], ${isF32(types, a)});`,
  );
}

/** How many terms follow the usual ones: for f64, each output's raised squares of tiny deviations. */
export const tinyTerms = (types: readonly OutputType[]): number =>
  types.includes("f64") ? types.length : 0;

/** Adds a path to `terms`. Each of its `values` is passed to `check`, then becomes its deviation. */
export function addInDoubles(
  types: readonly OutputType[],
  upTo: Repeat,
  values: string,
  check: (a: Index) => string = () => "",
): string {
  const tiny = (a: Index): string => {
    const [term, deviation] = [
      `terms[${termCount(types.length)} + ${a}]`,
      `double(${values}[${a}])`,
    ];
    return tinyTerms(types) > 0 && isF32(types, a) !== "true"
      ? `${term} = lw_plus_tiny_square(${term}, ${deviation});`
      : "";
  };
  const output = (a: Index): string =>
    `${check(a)}
      ${values}[${a}] = lw_deviation(${values}[${a}], centres[${a}], ${isF32(types, a)}).bits;
      terms[${a}] = lw_plus(terms[${a}], double(${values}[${a}]));
      ${tiny(a)}`;
  const product = (term: string, a: Index, b: Index): string =>
    `      terms[${term}] = lw_plus_product(terms[${term}], double(${values}[${a}]), double(${values}[${b}]));`;
  return forEachTerm(types.length, upTo, output, product);
}
