// The circular functions and their inverses.

import type { Real } from "../mpfr/real.ts";
import type { Descriptors, Helps } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { CORE, OF_POINT, WITHIN_ONE } from "./exponential.ts";

const radians = (d: Drawing): Draw[] => [
  ...[d.between(-7, 7), d.between(-200, 200), d.signed(d.binades(0, 64)), d.small, d.tiny],
  d.near(() => d.integer(64)() * Math.PI / 4),
  () => Math.round(d.binades(0, d.precision)()) * Math.PI / 2,
];

const OF_RADIANS = { bound: 1, hard: radians, ranges: [[-100, 100]] } as const;

const OF_HALF_TURNS = {
  ...OF_RADIANS,
  hard: (d: Drawing): Draw[] => [
    ...[d.between(-2, 2), d.signed(d.binades(0, d.precision + 3)), d.small, d.tiny],
    d.near(() => d.integer(16)() / 4),
    () => d.integer(16)() / 2,
  ],
};

const sincospi = ({ sinpi, cospi }: Helps, x: Real): Real[] => [sinpi(x), cospi(x)];

export const TRIGONOMETRIC: Descriptors = {
  sin: {
    ...CORE,
    ...OF_RADIANS,
    about: "the sine of x radians",
    inDoubles: Math.sin,
    sweep: ["exact_sin(x)"],
    isHeavy: true,
  },
  cos: {
    ...CORE,
    ...OF_RADIANS,
    about: "the cosine of x radians",
    inDoubles: Math.cos,
    sweep: ["exact_cos(x)"],
    isHeavy: true,
  },
  tan: {
    ...OF_RADIANS,
    about: "the tangent of x radians",
    inDoubles: Math.tan,
    sweep: ["exact_sin(x) / exact_cos(x)"],
    isHeavy: true,
    keepsNan: ["f32"],
  },
  sincos: {
    ...OF_RADIANS,
    about: "the sine and the cosine of x radians",
    shape: "pair",
    exact: (_, x) => [x.sin(), x.cos()],
    inDoubles: (x) => [Math.sin(x), Math.cos(x)],
    sweep: ["exact_sin(x)", "exact_cos(x)"],
  },
  sinpi: {
    ...OF_HALF_TURNS,
    about: "the sine of pi x",
    exact: ({ sinpi }, x) => sinpi(x),
    sweep: ["exact_sinpi(x)"],
    keepsNan: ["f32"],
    isHeavy: true,
  },
  cospi: {
    ...OF_HALF_TURNS,
    about: "the cosine of pi x",
    exact: ({ cospi }, x) => cospi(x),
    sweep: ["exact_cospi(x)"],
    keepsNan: ["f32"],
    isHeavy: true,
  },
  sincospi: {
    ...OF_HALF_TURNS,
    about: "the sine and the cosine of pi x",
    shape: "pair",
    exact: sincospi,
    sweep: ["exact_sinpi(x)", "exact_cospi(x)"],
  },
  asin: {
    ...WITHIN_ONE,
    about: "the inverse of sin, for x from -1 to 1",
    inDoubles: Math.asin,
    sweep: ["2.0lf * exact_atan(x / (1.0lf + sqrt(1.0lf - x * x)))"],
    keepsNan: ["f32"],
    isHeavy: true,
  },
  acos: {
    ...WITHIN_ONE,
    about: "the inverse of cos, for x from -1 to 1",
    inDoubles: Math.acos,
    sweep: ["2.0lf * exact_atan(sqrt((1.0lf - x) / max(1.0lf + x, 0x1p-200lf)))"],
    keepsNan: ["f32"],
    isHeavy: true,
  },
  atan: {
    about: "the inverse of tan",
    bound: 1,
    inDoubles: Math.atan,
    sweep: ["exact_atan(x)"],
    hard: (d) => [
      ...[d.tiny, d.small, d.between(-3, 3), d.signed(d.binades(0, 70))],
      d.near(() => d.pick([0.5, 1, 2])),
    ],
    ranges: [[-10, 10]],
    isHeavy: true,
  },
  atan2: {
    ...OF_POINT,
    about: "the angle of the point (x, y), from -pi to pi",
    parameters: "y, x",
    inDoubles: Math.atan2,
  },
};
