// The functions whose results are exact or correctly rounded.

import type { Descriptor, Descriptors } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { ROOTS } from "./exponential.ts";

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
    isArithmetic: true,
  },
};
