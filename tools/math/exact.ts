// The functions whose results are exact or correctly rounded.

import type { Real } from "../mpfr/real.ts";
import type { Descriptor, Descriptors, Helps } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { ROOTS } from "./exponential.ts";
import { exponentOf, isNegative, largestOf, ulpExponent } from "./formats.ts";

const wholeNumbers = (d: Drawing): Draw[] => [
  d.tiny,
  d.between(-3, 3),
  d.signed(d.binades(0, d.precision + 2)),
  d.near(d.integer(100)),
];

function quotients(d: Drawing): (() => number[])[] {
  const { between, binades, signed, positive, anything, tiny, each } = d;
  const divisor = signed(binades(-30, 30));
  const withQuotient = (quotient: Draw) => () => {
    const y = d.round(divisor());
    return [y * quotient(), y];
  };
  return [
    each(anything, anything),
    each(between(-100, 100), between(-10, 10)),
    each(signed(positive), tiny),
    each(tiny, tiny),
    withQuotient(signed(binades(-2, 2 * d.precision))),
    withQuotient(() => Math.round(binades(0, d.precision + 2)())),
  ];
}

const ON_ONE = { bound: 0, hard: wholeNumbers, cases: 100, ranges: [[-100, 100]] } as const;

const directed = (name: "ceil" | "floor", about: string): Descriptor => (
  {
    ...ON_ONE,
    about,
    exact: (_, x) => x[name](),
    inDoubles: Math[name],
    sweep: [`${name}(x)`],
    target: 0.95,
    keepsNan: ["f32"],
  }
);

const halves = (d: Drawing): Draw[] => [
  ...wholeNumbers(d),
  () => d.integer(9)() / 2,
  () => Math.round(d.signed(d.binades(0, d.precision))()) / 2,
];

/** Pairs that are often equal, or nearly so. */
function neighbours(d: Drawing): (() => number[])[] {
  const close = (draw: Draw) => () => {
    const x = draw();
    return [x, d.near(() => x)()];
  };
  return [
    d.each(d.anything, d.anything),
    d.each(d.tiny, d.tiny),
    ...[d.anything, d.small].map(close),
  ];
}

const ON_TWO = {
  shape: "binary",
  bound: 0,
  hard: neighbours,
  cases: 100,
  ranges: [[-100, 100], [-100, 100]],
  offsets: [-0.4, 0],
} as const;

const signedLike = (size: number, x: number): number => isNegative(x) ? -size : size;
const isSpecial = (x: number): boolean => x === 0 || !Number.isFinite(x);

function nextafter({ type }: Helps, start: Real, end: Real): number | Real {
  const [x, y] = [start.toNumber(), end.toNumber()];
  if (!(x < y || x > y)) return x === y ? y : NaN;
  if (!Number.isFinite(x)) return Math.sign(x) * largestOf(type);
  // Below a power of two the floats are twice as dense.
  const isInward = x < y === x < 0;
  const binade = start.exponent() - Number(isInward && Math.abs(x) === 2 ** start.exponent());
  const next = x + Math.sign(y - x) * 2 ** ulpExponent(binade, type);
  return next === 0 ? signedLike(0, x) : next;
}

const exponent = (x: number): number =>
  !isSpecial(x) ? exponentOf(x) : x ? 2 ** 31 - 1 : -(2 ** 31);

export const EXACT: Descriptors = {
  abs: {
    ...ON_ONE,
    about: "x without its sign",
    inDoubles: Math.abs,
    sweep: ["abs(x)"],
    target: 0.95,
    cudaName: "fabs",
    movesBits: true,
    isArithmetic: true,
  },
  ceil: directed("ceil", "the least integer that is not below x"),
  floor: directed("floor", "the greatest integer that is not above x"),
  fmod: {
    about: "the remainder of x / y, with the sign of x",
    shape: "binary",
    bound: 0,
    inDoubles: (x, y) => x % y,
    hard: quotients,
    cases: 1000,
    ranges: [[-1000, 1000], [1, 10]],
    target: 0.95,
    keepsNan: ["f32"],
  },
  sqrt: {
    ...ROOTS,
    about: "the square root of x",
    bound: 0,
    inDoubles: Math.sqrt,
    sweep: ["sqrt(x)"],
    cases: 100,
    target: 0.95,
    isArithmetic: true,
  },
  trunc: {
    ...ON_ONE,
    about: "x rounded toward 0",
    exact: (_, x) => x.unary("rint_trunc"),
    inDoubles: Math.trunc,
    sweep: ["signed_like(floor(abs(x)), x)"],
  },
  rint: {
    ...ON_ONE,
    about: "the nearest integer, with ties to even",
    inDoubles: (x) => signedLike(Math.round(Math.abs(x)) - Number(Math.abs(x) % 2 === 0.5), x),
    sweep: ["signed_like(floor(abs(x) + 0.5lf) - f64(fract(0.5lf * abs(x)) == 0.25lf), x)"],
    hard: halves,
  },
  round: {
    ...ON_ONE,
    about: "the nearest integer, with ties away from 0",
    exact: (_, x) => x.unary("rint_round"),
    inDoubles: (x) => signedLike(Math.round(Math.abs(x)), x),
    sweep: ["signed_like(floor(abs(x) + 0.5lf), x)"],
    hard: halves,
  },
  modf: {
    ...ON_ONE,
    about: "the fraction and the whole part, each with the sign of x",
    shape: "pair",
    exact: (_, x) => [x.unary("frac"), x.unary("rint_trunc")],
    inDoubles: (x) => [Math.abs(x) === Infinity ? signedLike(0, x) : x % 1, Math.trunc(x)],
  },
  copysign: {
    ...ON_TWO,
    about: "x with the sign of y",
    // The NaN among the special values has no sign, whatever MPFR makes of it.
    exact: (_, x, y) => signedLike(Math.abs(x.toNumber()), y.toNumber()),
    hard: (d) => [d.each(d.anything, d.small), d.each(d.tiny, d.tiny)],
    offsets: [0, -0.4],
    movesBits: true,
  },
  fdim: {
    ...ON_TWO,
    about: "x - y, or 0 if that is negative",
    exact: (_, x, y) => x.binary("dim", y),
    inDoubles: (x, y) => x <= y ? 0 : x - y,
    offsets: [0, -0.4],
  },
  remainder: {
    ...ON_TWO,
    about: "x less the nearest multiple of y, with ties to the even one",
    hard: (d) => [...quotients(d), d.each(d.integer(40), d.integer(8)), d.each(d.huge, d.huge)],
    cases: 400,
    ranges: [[-1000, 1000], [1, 10]],
    offsets: [5, 1],
  },
  nextafter: { ...ON_TWO, about: "the next float after x toward y", exact: nextafter },
  ldexp: {
    about: "x times 2^n, for an i32 n",
    shape: "scaling",
    parameters: "x, n",
    bound: 0,
    exact: (_, x, n) => x.scale(Math.max(-5000, Math.min(n.toNumber(), 5000))),
    hard: (d) => [
      d.each(d.anything, d.integer(-2 * d.logs[0] / Math.LN2)),
      d.each(d.tiny, d.integer(d.precision)),
      d.each(d.integer(16), d.between(d.logs[0] / Math.LN2 - 4, d.logs[0] / Math.LN2 + 2)),
      d.each(d.huge, d.integer(12)),
    ],
    cases: 200,
    ranges: [[-100, 100], [-20, 20]],
  },
  frexp: {
    ...ON_ONE,
    about: "a fraction from 1/2 up to 1 in size, and the i32 power of two that makes it x",
    shape: "split",
    exact: (_, x) =>
      isSpecial(x.toNumber()) ? [x, 0] : [x.scale(-x.exponent() - 1), x.exponent() + 1],
    inDoubles: (x) => isSpecial(x) ? [x, 0] : [x / 2 ** exponentOf(x) / 2, exponentOf(x) + 1],
  },
  ilogb: {
    ...ON_ONE,
    about: "the exponent of x, as an i32",
    shape: "exponent",
    exact: (_, x) => isSpecial(x.toNumber()) ? exponent(x.toNumber()) : x.exponent(),
    inDoubles: exponent,
  },
};
