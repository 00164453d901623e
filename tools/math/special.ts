// The error functions and the gamma function.

import type { Descriptors } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { CORE, WITHIN_ONE } from "./exponential.ts";

const tails = (scale: number) => ({ between, logs, small }: Drawing): Draw[] => [
  between(-4 * scale, 6 * scale),
  between(0, scale * Math.sqrt(-logs[0])),
  between(scale * Math.sqrt(-logs[1] - 5), scale * Math.sqrt(-logs[0])),
  between(-2 * scale, 2 * scale),
  small,
];

/** A function of a probability times `top`. */
const inverse = (top: number) => ({
  ...CORE,
  bound: 2,
  domain: [0, top] as const,
  hard: (d: Drawing): Draw[] => [
    ...[d.between(0, top), d.between(0, top), d.belowOne, d.binades(-40, 0), d.subnormal],
    d.near(() => d.pick([top / 2, top])),
  ],
  ranges: [[0, top]] as const,
});

/** Around the poles and zeros of the gamma function's kin, and where their methods change. */
export const gammaArguments = (d: Drawing): Draw[] => [
  ...[d.tiny, d.small, d.between(0, 4), d.between(-5, 12), d.signed(d.binades(0, d.precision + 2))],
  d.between(-d.logs[2] / 2, d.logs[2] / 2),
  d.near(() => d.pick([1, 2, 3])),
  d.near(d.integer(20)),
  d.integer(25),
];

export const SPECIAL: Descriptors = {
  erf: {
    ...CORE,
    about: "the error function",
    bound: 2,
    sweep: ["erf_and_erfc(x).x"],
    isHeavy: true,
    hard: (d) => [d.between(-6, 6), d.between(-2, 2), d.small, d.tiny],
    ranges: [[-3, 3]],
  },
  erfc: {
    ...CORE,
    about: "1 - erf(x)",
    bound: 2,
    sweep: ["erf_and_erfc(x).y"],
    hard: tails(1),
    ranges: [[-3, 3]],
    isHeavy: true,
  },
  erfcinv: {
    ...inverse(2),
    about: "the inverse of erfc, for x from 0 to 2",
    exact: ({ erfcinv }, x) => erfcinv(x),
    sweep: ["exact_erfcinv(x)"],
    isHeavy: true,
    target: 0.8,
  },
  normcdf: {
    ...CORE,
    about: "the probability that a standard normal variable is below x",
    bound: 2,
    exact: ({ normcdf }, x) => normcdf(x),
    sweep: [`0.5lf * erf_and_erfc(x * ${-Math.SQRT1_2}).y`],
    hard: tails(-Math.SQRT2),
    ranges: [[-4, 4]],
    isHeavy: true,
  },
  normcdfinv: {
    ...inverse(1),
    about: "the inverse of normcdf, for x from 0 to 1",
    exact: ({ normcdfinv }, x) => normcdfinv(x),
    sweep: [`exact_erfcinv(2.0lf * x) * ${-Math.SQRT2}`],
    isHeavy: true,
  },
  erfinv: {
    ...WITHIN_ONE,
    about: "the inverse of erf, for x from -1 to 1",
    bound: 2,
    exact: ({ erfinv }, x) => erfinv(x),
    sweep: ["exact_erfinv(x)"],
    isHeavy: true,
  },
  erfcx: {
    about: "e^(x^2) erfc(x), with no early overflow",
    bound: 2,
    exact: ({ erfcx }, x) => erfcx(x),
    sweep: ["exact_erfcx(x)"],
    hard: (d) => [
      ...[d.small, d.between(-2, 4), d.between(0, 40), d.binades(0, 80), d.huge],
      d.between(-Math.sqrt(d.logs[2]) - 0.1, 0),
      d.near(() => -Math.sqrt(d.logs[2] - Math.LN2)),
    ],
    ranges: [[-3, 10]],
    isHeavy: true,
  },
  lgamma: {
    about: "the logarithm of the size of gamma(x)",
    bound: 2,
    floor: (x) => Number(x < 0),
    exact: (_, x) => x.lgamma(),
    sweep: ["exact_lgamma(x)"],
    hard: (d) => [...gammaArguments(d), d.huge],
    ranges: [[0, 20]],
    isHeavy: true,
  },
  tgamma: {
    about: "the gamma function",
    bound: 2,
    exact: (_, x) => x.unary("gamma"),
    sweep: ["exact_tgamma(x)"],
    hard: gammaArguments,
    ranges: [[0, 20]],
    isHeavy: true,
  },
};
