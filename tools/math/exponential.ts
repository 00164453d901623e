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

/** The same for another base, and the exponents whose powers are exact. */
const exponentsOf = (base: number) => (d: Drawing): Draw[] => [
  ...exponents(d).map((draw) => () => draw() / Math.log(base)),
  d.integer(-d.logs[0] / Math.log(base)),
  d.integer(22),
];

const logarithm = (base: number) => ({
  ...ROOTS,
  about: `the logarithm of x in base ${base}`,
  bound: 1,
  sweep: [`exact_log(x) * ${1 / Math.log(base)}`],
  keepsNan: ["f32"] as const,
  hard: (d: Drawing): Draw[] => [...ROOTS.hard(d), () => base ** d.integer(22)()],
});

const HYPERBOLIC = {
  ...GROWTH,
  hard: (d: Drawing): Draw[] => [...exponents(d), d.near(() => d.logs[2] + Math.LN2)],
};

const anySize = (
  d: Drawing,
): Draw[] => [d.tiny, d.small, d.between(-4, 4), d.signed(d.binades(0, 70))];

function legs(d: Drawing): (() => number[])[] {
  const withRatio = (ratio: Draw) => () => {
    const x = d.anything();
    return [x, x * ratio()];
  };
  return [
    ...[d.anything, d.tiny, d.huge, d.between(-4, 4), d.integer(25)].map((draw) =>
      d.each(draw, draw)
    ),
    ...[d.small, d.between(-2, 2), d.near(() => d.pick([0.5, 1, 2]))].map(withRatio),
  ];
}

/** What the functions of a point in the plane have in common. */
export const OF_POINT = {
  shape: "binary",
  bound: 1,
  hard: legs,
  ranges: [[-100, 100], [-100, 100]],
  offsets: [-0.4, 0],
} as const;

/** What the functions of numbers from -1 to 1 have in common. */
export const WITHIN_ONE = {
  bound: 1,
  domain: [-1, 1],
  hard: (d: Drawing): Draw[] => [
    ...[d.tiny, d.small, d.between(-1, 1), d.between(-1, 1)],
    d.near(() => d.pick([-1, -0.5, 0.5, 1])),
  ],
  ranges: [[-1, 1]],
} as const;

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
  expm1: {
    ...CORE,
    ...GROWTH,
    about: "e^x - 1",
    inDoubles: Math.expm1,
    sweep: ["exact_expm1(x)"],
    isHeavy: true,
  },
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
  exp2: {
    ...GROWTH,
    about: "2^x",
    inDoubles: (x) => 2 ** x,
    sweep: [`exact_exp(x * ${Math.LN2})`],
    hard: exponentsOf(2),
    keepsNan: ["f32"],
  },
  exp10: {
    ...GROWTH,
    about: "10^x",
    inDoubles: (x) => 10 ** x,
    sweep: [`exact_exp(x * ${Math.LN10})`],
    hard: exponentsOf(10),
    keepsNan: ["f32"],
  },
  log2: { ...logarithm(2), inDoubles: Math.log2 },
  log10: { ...logarithm(10), inDoubles: Math.log10 },
  cbrt: {
    about: "the cube root of x",
    bound: 1,
    inDoubles: Math.cbrt,
    sweep: ["signed_like(exact_exp(exact_log(abs(x)) / 3.0lf), x)"],
    hard: (d) => [...anySize(d), () => d.integer(200)() ** 3],
    ranges: [[-100, 100]],
  },
  hypot: {
    ...OF_POINT,
    about: "the square root of x^2 + y^2, with no early overflow",
    inDoubles: Math.hypot,
  },
  sinh: {
    ...HYPERBOLIC,
    about: "the hyperbolic sine",
    inDoubles: Math.sinh,
    sweep: ["0.5lf * (exact_expm1(x) - exact_expm1(-x))"],
    isHeavy: true,
  },
  cosh: {
    ...HYPERBOLIC,
    about: "the hyperbolic cosine",
    inDoubles: Math.cosh,
    sweep: ["0.5lf * (exact_exp(x) + exact_exp(-x))"],
    keepsNan: ["f32"],
    isHeavy: true,
  },
  tanh: {
    ...GROWTH,
    about: "the hyperbolic tangent",
    inDoubles: Math.tanh,
    sweep: ["exact_expm1(2.0lf * x) / (exact_exp(2.0lf * x) + 1.0lf)"],
    hard: (d) => [...anySize(d), d.between(-20, 20), d.between(-0.6, 0.6)],
    isHeavy: true,
  },
  asinh: {
    about: "the inverse of sinh",
    bound: 1,
    inDoubles: Math.asinh,
    sweep: ["signed_like(exact_log1p(abs(x) + x * x / (1.0lf + sqrt(1.0lf + x * x))), x)"],
    hard: anySize,
    ranges: [[-10, 10]],
    isHeavy: true,
  },
  acosh: {
    about: "the inverse of cosh, for x from 1 up",
    bound: 1,
    inDoubles: Math.acosh,
    sweep: ["exact_log(x + sqrt(x * x - 1.0lf))"],
    domain: [1, Infinity],
    hard: (d) => [d.near(() => 1), d.between(1, 1.2), d.between(1, 4), d.binades(0, 70), d.huge],
    ranges: [[1, 10]],
    offsets: [1],
    isHeavy: true,
    keepsNan: ["f32"],
  },
  atanh: {
    ...WITHIN_ONE,
    about: "the inverse of tanh, for x from -1 to 1",
    inDoubles: Math.atanh,
    sweep: ["0.5lf * (exact_log1p(x) - exact_log1p(-x))"],
    isHeavy: true,
  },
};
