// The measure of a math function's error.

import {
  exponentOf,
  type FloatType,
  FORMATS,
  isNegative,
  largestOf,
  ulpExponent,
} from "../math/formats.ts";
import { FUNCTIONS } from "../math/mod.ts";

/**
 * An exact result: its nearest float, and the rest in ulps of the exact value. An infinity that is
 * within half an ulp of it counts as the power of two after the largest float.
 */
export interface Expected {
  readonly rounded: number;
  readonly residual: number;
}

const RELATIVE_BOUNDS = { f32: 1e-5, f64: 1e-12 };

/** A function's promised worst error, in the unit of {@link errorOf}. */
export function boundOf(name: string, type: FloatType): number {
  const { bound } = FUNCTIONS[name];
  return bound === "relative" ? RELATIVE_BOUNDS[type] : bound;
}

/** The distance from `actual` to the exact value in ulps; Infinity for a wrong sign or class. */
export function ulpError(actual: number, { rounded, residual }: Expected, type: FloatType): number {
  if (Object.is(actual, rounded)) return Number.isFinite(rounded) ? Math.abs(residual) : 0;
  if (isNegative(actual) !== isNegative(rounded)) return Infinity;
  if (!Number.isFinite(actual) || !Number.isFinite(rounded)) {
    const isBorderline = Math.min(Math.abs(actual), Math.abs(rounded)) === largestOf(type);
    return isBorderline && residual ? Math.abs(Math.sign(actual - rounded) - residual) : Infinity;
  }
  let exponent = exponentOf(rounded);
  if (Math.abs(rounded) === 2 ** exponent && isNegative(residual) !== isNegative(rounded)) {
    exponent--;
  }
  return Math.abs((actual - rounded) / 2 ** ulpExponent(exponent, type) - residual);
}

/** A result of the function `name` in width `type`, with its first argument and its exact value. */
export interface Trial extends Expected {
  readonly x: number;
  readonly actual: number;
}

/** In ulps, or relative if the function's bound is. A subnormal counts as the least normal number. */
export function errorOf(name: string, type: FloatType, trial: Trial): number {
  const { x, actual, rounded, residual } = trial;
  const floor = FUNCTIONS[name].floor?.(x) ?? 0;
  const ulpAt = (size: number) => 2 ** ulpExponent(exponentOf(size), type);
  const size = Math.max(Math.abs(rounded), floor, 2 ** FORMATS[type].minExponent);
  const ulps = Math.abs(rounded) < floor && !Number.isNaN(actual)
    ? Math.abs(actual - rounded - residual * ulpAt(rounded)) / ulpAt(floor)
    : ulpError(actual, trial, type);
  const isRelative = FUNCTIONS[name].bound === "relative" && Number.isFinite(size);
  return isRelative ? ulps * (ulpAt(size) / size) : ulps;
}

/** Whether a result keeps the promise. An error equal to the bound fails: exact results stay so. */
export function meetsBound(name: string, type: FloatType, trial: Trial): boolean {
  return Object.is(trial.actual, trial.rounded) || errorOf(name, type, trial) < boundOf(name, type);
}

/** A measurement's worst error, its arguments, and whether every result was in bounds. */
export interface Finding {
  readonly error: number;
  readonly at: readonly number[];
  readonly passed: boolean;
}

/** A failure before any success, and otherwise the larger error. */
export function worseOf(a: Finding, b: Finding): Finding {
  return (a.passed === b.passed ? b.error > a.error : a.passed) ? b : a;
}
