// Every law and its parameters. Arrays, kernels and their checks all follow from this.
//
// A law `NAME` of width `W` is either a quantile, `lw_NAME_at_W(word, ...parameters)`, or a set-up,
// `lw_NAME_setup_W(...parameters)`, and an attempt to repeat, `lw_NAME_attempt_W(state, law)`.

import { double, f32 } from "../../constants.ts";
import type { Width } from "./widths.ts";

/** Past this many rejections in a row, a state is stuck, as a zeroed MRG32k3a's is. */
export const MOST_ATTEMPTS = 200;

/** The values that a parameter may have, ends included, in a width with these normal numbers. */
export type Range = (least: number, most: number) => readonly [number, number];

export const FINITE: Range = (_, most) => [-most, most];
export const UNSIGNED: Range = (_, most) => [0, most];
const POSITIVE: Range = (least, most) => [least, most];
const BOUND: Range = () => [-Infinity, Infinity];
export const SHAPE: Range = () => [1e-30, 1e30];
/** The shapes that a slow quantile takes. */
export const MODERATE_SHAPE: Range = () => [0.01, 1e4];
const CHANCE: Range = () => [0, 1];
const SOME_CHANCE: Range = (least) => [least, 1];

export interface Parameter {
  readonly name: string;
  /** Without one, it is a `u32`. */
  readonly range?: Range;
  /** Its value unless given. */
  readonly initial?: number;
  /** It only shifts or scales, so a kernel may leave it out, with all others that do. */
  readonly isPlacing?: boolean;
}

export interface Distribution {
  /** Its name in WGSL. */
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** It gives a `u32`, and is worked out in doubles. */
  readonly isCount?: boolean;
  readonly isQuantile?: boolean;
  /** Beside its attempts it has a quantile, of 64 bits at either width, for Sobol points. */
  readonly hasSlowQuantile?: boolean;
  /** Its `min` must be below its `max`. */
  readonly hasBounds?: boolean;
}

const shape = (name: string = "shape"): Parameter => ({ name, range: SHAPE });
const placing = (name: string, range: Range, initial: number): Parameter => (
  { name, range, initial, isPlacing: true }
);
const scale = placing("scale", POSITIVE, 1);
const placed = (name: string): Distribution => (
  { name, parameters: [placing("loc", FINITE, 0), scale], isQuantile: true }
);

/** By the names of a generator's calls. */
export const DISTRIBUTIONS = {
  exponential: { name: "exponential", parameters: [scale], isQuantile: true },
  weibull: { name: "weibull", parameters: [shape(), scale], isQuantile: true },
  pareto: { name: "pareto", parameters: [shape(), scale], isQuantile: true },
  laplace: placed("laplace"),
  cauchy: placed("cauchy"),
  logistic: placed("logistic"),
  gumbel: placed("gumbel"),
  gamma: { name: "gamma", parameters: [shape(), scale], hasSlowQuantile: true },
  chiSquare: { name: "chi_square", parameters: [shape("df")], hasSlowQuantile: true },
  beta: { name: "beta", parameters: [shape("a"), shape("b")], hasSlowQuantile: true },
  studentT: { name: "student_t", parameters: [shape("df")], hasSlowQuantile: true },
  truncatedNormal: {
    name: "truncated_normal",
    parameters: [
      placing("mean", FINITE, 0),
      placing("stddev", POSITIVE, 1),
      { name: "min", range: BOUND, initial: -Infinity },
      { name: "max", range: BOUND, initial: Infinity },
    ],
    hasBounds: true,
  },
  bernoulli: {
    name: "bernoulli",
    parameters: [{ name: "p", range: CHANCE }],
    isCount: true,
    isQuantile: true,
  },
  geometric: {
    name: "geometric",
    parameters: [{ name: "p", range: SOME_CHANCE }],
    isCount: true,
    isQuantile: true,
  },
  poisson: { name: "poisson", parameters: [{ name: "lambda", range: UNSIGNED }], isCount: true },
  binomial: {
    name: "binomial",
    parameters: [{ name: "trials" }, { name: "p", range: CHANCE }],
    isCount: true,
  },
  negativeBinomial: {
    name: "negative_binomial",
    parameters: [shape("successes"), { name: "p", range: SOME_CHANCE }],
    isCount: true,
  },
} satisfies Record<string, Distribution>;

/** The ends of `range` in `width`. */
export function endsOf(range: Range, width: Width): readonly [number, number] {
  return width === "f32"
    ? range(2 ** -126, 2 ** 128 - 2 ** 104)
    : range(2 ** -1022, Number.MAX_VALUE);
}

export const literalOf = (value: number, width: Width): string =>
  width === "f32" ? f32(value) : double(value);

/** WGSL for whether `a` is at least `b`, or above it. Both compare bits, and are false for NaN. */
const atLeast = (a: string, b: string, width: Width): string =>
  `${width === "f32" ? "lw_float_ge" : "dge"}(${a}, ${b})`;
export const above = (a: string, b: string, width: Width): string =>
  `${width === "f32" ? "lw_float_gt" : "dgt"}(${a}, ${b})`;

/** WGSL for whether `x` is in `range`. */
export function isWithin(x: string, range: Range, width: Width): string {
  const [least, most] = endsOf(range, width).map((end) => literalOf(end, width));
  return `${atLeast(x, least, width)} & ${atLeast(most, x, width)}`;
}
