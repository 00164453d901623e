// Every math function's descriptor, by name.

import { type Descriptor, type Descriptors, type Kind, SHAPES } from "./descriptor.ts";
import { EXACT } from "./exact.ts";
import { EXPONENTIAL } from "./exponential.ts";
import type { FloatType } from "./formats.ts";
import { SPECIAL } from "./special.ts";
import { STATISTICS } from "./statistics.ts";
import { TRIGONOMETRIC } from "./trigonometric.ts";

export const FUNCTIONS: Descriptors = {
  ...EXACT,
  ...EXPONENTIAL,
  ...TRIGONOMETRIC,
  ...SPECIAL,
  ...STATISTICS,
};

export const FUNCTION_NAMES = Object.keys(FUNCTIONS);

/** The element types of a function's arguments and results, in a call of width `type`. */
export function typesOf(name: string, type: FloatType) {
  const { inputs, results } = SHAPES[FUNCTIONS[name].shape ?? "unary"];
  const typeOf = (kind: Kind) => kind === "float" ? type : kind;
  return { inputs: inputs.map(typeOf), results: results.map(typeOf) };
}

export const arityOf = (name: string): number => typesOf(name, "f32").inputs.length;

/** What a kernel calls the function. */
export function routineOf(name: string, type: FloatType): string {
  return type === "f64" ? `d${name}` : `${FUNCTIONS[name].cudaName ?? name}f`;
}

/** CUDA has all but the functions of statistics. */
export const isInCuda = ({ bound }: Descriptor): boolean => bound !== "relative";
