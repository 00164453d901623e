// Powers, roots, logarithms and the hyperbolic functions.

import type { Descriptors } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";

/** What the functions that cuRAND's distributions rest on have in common. */
export const CORE = { cases: 1000, target: 0.95, keepsNan: ["f32"] } as const;

/** What the functions of positive numbers have in common. */
export const ROOTS = {
  domain: [0, Infinity],
  hard: (d: Drawing): Draw[] => [
    ...[d.positive, d.subnormal, d.between(0, 4), d.between(0.5, 2)],
    d.near(() => d.pick([1, 2, 4])),
  ],
  ranges: [[0, 100]],
  target: 0.95,
} as const;

function exponents(d: Drawing): Draw[] {
  const { between, near } = d;
  const [logLeast, logNormal, logMost] = d.logs;
  return [
    ...[between(logLeast - 1, logMost + 1), between(logLeast, logNormal), between(-2, 2)],
    ...[between(-40, 40), d.small, d.tiny, near(() => d.pick(d.logs))],
    near(() => d.integer(8)() * Math.LN2 / 2),
  ];
}

function powers(d: Drawing): (() => number[])[] {
  const { between, binades, signed, positive, anything, subnormal, integer, each } = d;
  const [logLeast, logNormal, logMost] = d.logs;
  const withLogOfResult = (base: Draw, logarithm: Draw) => () => {
    const x = d.round(base());
    return [x, logarithm() / Math.log(x)];
  };
  const anyResult = between(logLeast - 1, logMost + 1);
  return [
    each(anything, anything),
    each(between(0, 10), between(-10, 10)),
    each(between(-10, 0), integer(40)),
    each(integer(20), integer(12)),
    each(d.near(() => -1), () => Math.round(signed(binades(0, d.precision + 3))())),
    withLogOfResult(positive, anyResult),
    withLogOfResult(between(0.5, 2), anyResult),
    withLogOfResult(d.near(() => 1), anyResult),
    withLogOfResult(subnormal, anyResult),
    withLogOfResult(between(0, 100), between(logLeast, logNormal)),
    withLogOfResult(between(0, 100), d.near(() => logMost)),
  ];
}

const GROWTH = { bound: 1, hard: exponents, ranges: [[-10, 10]] } as const;

export const EXPONENTIAL: Descriptors = {
  rsqrt: {
    ...CORE,
    ...ROOTS,
    about: "1 over the square root of x",
    bound: 1,
    // IEEE 754 keeps the sign of this zero, and MPFR does not.
    exact: (_, x) => x.sign() === 0 ? x.pow(-1) : x.rsqrt(),
    inDoubles: (x) => 1 / Math.sqrt(x),
    sweep: ["1.0lf / sqrt(x)"],
  },
  exp: { ...CORE, ...GROWTH, about: "e^x", inDoubles: Math.exp, sweep: ["exact_exp(x)"] },
  expm1: { ...CORE, ...GROWTH, about: "e^x - 1", inDoubles: Math.expm1, sweep: ["exact_expm1(x)"] },
  log: {
    ...CORE,
    ...ROOTS,
    about: "the natural logarithm of x",
    bound: 1,
    inDoubles: Math.log,
    sweep: ["exact_log(x)"],
  },
  log1p: {
    ...CORE,
    about: "log(1 + x)",
    bound: 1,
    inDoubles: Math.log1p,
    sweep: ["exact_log1p(x)"],
    domain: [-1, Infinity],
    hard: (
      d,
    ) => [d.positive, d.tiny, d.small, d.between(-1, 3), d.binades(0, 64), d.near(() => -1)],
    ranges: [[-1, 10]],
    isHeavy: true,
  },
  pow: {
    ...CORE,
    about: "x^y, where x may be negative if y is an integer",
    shape: "binary",
    bound: 1,
    // C99 and JavaScript disagree here.
    inDoubles: (x, y) => x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y,
    hard: powers,
    ranges: [[0, 10], [-5, 5]],
    target: 0.8,
  },
};
