// What the project knows of a math function besides its two routines. Its array call, tests,
// vectors, accuracy run, benchmark rows and line in the manual all follow from this.

import type { Real, RealLike } from "../mpfr/real.ts";
import type * as special from "../mpfr/special.ts";
import type * as statistics from "../mpfr/statistics.ts";
import type { Draw, Drawing } from "./drawing.ts";
import type { FloatType } from "./formats.ts";

/** A float of the call's width, or an i32. */
export type Kind = "float" | "i32";

/** Each form of call: its type in TypeScript, and the kinds of its arguments and results. */
export const SHAPES = {
  unary: { type: "UnaryCall", inputs: ["float"], results: ["float"] },
  binary: { type: "BinaryCall", inputs: ["float", "float"], results: ["float"] },
  ternary: { type: "TernaryCall", inputs: ["float", "float", "float"], results: ["float"] },
  scaling: { type: "ScalingCall", inputs: ["float", "i32"], results: ["float"] },
  exponent: { type: "ExponentCall", inputs: ["float"], results: ["i32"] },
  pair: { type: "PairCall", inputs: ["float"], results: ["float", "float"] },
  split: { type: "SplitCall", inputs: ["float"], results: ["float", "i32"] },
} as const satisfies Record<string, { type: string; inputs: Kind[]; results: Kind[] }>;

export type Range = readonly [low: number, high: number];

/** What a reference may use besides the methods of `Real`. Importing it would load MPFR. */
export type Helps = typeof special & typeof statistics & { readonly type: FloatType };

export interface Descriptor {
  /** What it gives, in words that fit a table's cell. */
  readonly about: string;
  /** The default is `unary`. */
  readonly shape?: keyof typeof SHAPES;
  /** Its arguments' names, unless they are x and y. */
  readonly parameters?: string;
  /** Its worst error in ulps, where 0 is correct rounding; or the bound of statistics. */
  readonly bound: number | "relative";
  /** A size that the error is measured against wherever the result is smaller. */
  readonly floor?: (x: number) => number;
  /** Its results in high precision. The default is MPFR's function of the same name. */
  readonly exact?: (more: Helps, ...x: Real[]) => RealLike | RealLike[];
  /** The same in JavaScript, if that is good to a few ulps of a double. */
  readonly inDoubles?: (...x: number[]) => number | number[];
  /** Its results as WGSL on the f64 `x`, from accuracy/reference.wgsl.ts, for trying every f32. */
  readonly sweep?: readonly string[];
  /** The interval outside which it is NaN. */
  readonly domain?: Range;
  /** Ways to draw arguments where it is hard. Any bits at all are drawn too, if it takes one. */
  readonly hard: (d: Drawing) => (Draw | (() => number[]))[];
  /** Values to try for each argument, in every combination. The default is the limits of C99. */
  readonly specials?: readonly (readonly number[])[];
  /** How many drawn cases its vectors hold. */
  readonly cases?: number;
  /** Its arguments' ranges in the benchmark on arrays. */
  readonly ranges: readonly Range[];
  /** What is added to the variable, which runs from 0.1 to 0.72, for each argument in a loop. */
  readonly offsets?: readonly number[];
  /** The ratio to CUDA's speed on arrays that it aims for. The default is 0.9. */
  readonly target?: number;
  /** CUDA's name, if it is another. */
  readonly cudaName?: string;
  /** Its arithmetic takes about as long as its loads and stores. */
  readonly isHeavy?: boolean;
  /** Its code is so long that a thread should hold it only once. */
  readonly isLong?: boolean;
  /** The widths whose routine sets a NaN's bits the same way everywhere. */
  readonly keepsNan?: readonly ("f32" | "f64")[];
  /** It only moves bits, so a NaN keeps its payload. */
  readonly movesBits?: boolean;
  /** Its array call is among the arithmetic, in src/elementwise/arithmetic.ts. */
  readonly isArithmetic?: boolean;
}

export type Descriptors = Readonly<Record<string, Descriptor>>;
