// The functions of statistics, as SciPy has them. Their limits at 0 and infinity are in SciPy's own
// vectors, so the cases here stay inside the support.

import type { Descriptors } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { gammaArguments } from "./special.ts";

const SHAPES = [0.01, 1, 3, 1e4];
const PROBABILITIES = [1e-30, 0.5, 1 - 2 ** -24];

/** From 0.01 to 1e4, and often at an end or at a multiple of a half. */
function shape({ between, pick }: Drawing): Draw {
  const draws = [
    ...Array<Draw>(4).fill(() => 10 ** between(-2, 4)()),
    between(0.01, 0.02),
    between(5000, 1e4),
    () => Math.ceil(between(0, 20)()) / 2,
  ];
  return () => draws[pick([...draws.keys()])]();
}

/** Strictly between 0 and 1 once it is rounded. */
const inner = ({ round, precision }: Drawing, draw: Draw): Draw => () =>
  Math.min(Math.max(round(draw()), 2 ** -149), 1 - 2 ** -precision);

const probabilities = (d: Drawing): Draw[] =>
  [
    ...[d.between(0, 1), d.between(0, 1), d.binades(-100, 0), d.belowOne, d.near(() => 0.5)],
    () => 1 - d.binades(-d.precision, -1)(),
  ].map((draw) => inner(d, draw));

/** A factor that moves a point up to `reach` standard deviations of a shape from the mean. */
const spread = (d: Drawing, reach: number, a: number): number =>
  Math.exp(d.between(-reach, reach)() / Math.sqrt(Math.max(a, 2)));

function gammaPoints(d: Drawing): (() => number[])[] {
  const points: ((a: number) => number)[] = [
    ...[1, 12].map((reach) => (a: number) => a * spread(d, reach, a)),
    (a) => a + d.between(0, 1.2)(),
    ...[d.between(1e-3, 80), d.belowOne],
  ];
  return points.map((point) => () => {
    const a = shape(d)();
    return [a, point(a)];
  });
}

function betaPoints(d: Drawing): (() => number[])[] {
  const odds: ((a: number, b: number) => number)[] = [
    ...[1, 12].map((reach) => (a: number, b: number) => a / b * spread(d, reach, Math.min(a, b))),
    (a, b) => (a + d.between(0, 1.2)()) / (b + d.between(0, 1.2)()),
    ...[d.binades(-4, 4), d.binades(-100, d.precision)],
  ];
  return odds.map((oddsOf) => () => {
    const [a, b] = [shape(d)(), shape(d)()];
    return [a, b, inner(d, () => 1 / (1 + 1 / oddsOf(a, b)))()];
  });
}

const ITERATED = { bound: "relative", shape: "binary", cases: 150, isLong: true } as const;

const OF_GAMMA = {
  ...ITERATED,
  parameters: "a, x",
  hard: gammaPoints,
  specials: [SHAPES, [1e-30, 1, 1e4, 1e30]],
  ranges: [[0.5, 20], [0, 20]],
} as const;

const OF_PROBABILITY = {
  ...ITERATED,
  hard: (d: Drawing) => probabilities(d).map((p) => d.each(shape(d), p)),
  specials: [SHAPES, PROBABILITIES],
  ranges: [[0.5, 20], [0, 1]],
} as const;

const OF_BETA = {
  ...ITERATED,
  shape: "ternary",
  specials: [SHAPES, SHAPES, PROBABILITIES],
  ranges: [[0.5, 20], [0.5, 20], [0, 1]],
} as const;

export const STATISTICS: Descriptors = {
  digamma: {
    about: "the derivative of lgamma",
    bound: "relative",
    floor: () => 1,
    sweep: ["exact_digamma(x)"],
    hard: gammaArguments,
    ranges: [[0, 20]],
    isHeavy: true,
  },
  gammainc: {
    ...OF_GAMMA,
    about: "the probability that a gamma variable of shape a is below x",
    exact: ({ gammainc }, a, x) => gammainc(a, x),
  },
  gammaincc: {
    ...OF_GAMMA,
    about: "1 - gammainc(a, x)",
    exact: ({ gammaincc }, a, x) => gammaincc(a, x),
  },
  gammaincinv: {
    ...OF_PROBABILITY,
    about: "the x at which gammainc(a, x) is p",
    parameters: "a, p",
    exact: ({ gammaincinv }, a, p) => gammaincinv(a, p),
  },
  betainc: {
    ...OF_BETA,
    about: "the probability that a beta variable of shapes a and b is below x",
    parameters: "a, b, x",
    exact: ({ betainc }, a, b, x) => betainc(a, b, x),
    hard: betaPoints,
  },
  betaincinv: {
    ...OF_BETA,
    about: "the x at which betainc(a, b, x) is p",
    parameters: "a, b, p",
    exact: ({ betaincinv }, a, b, p) => betaincinv(a, b, p),
    hard: (d) => probabilities(d).map((p) => d.each(shape(d), shape(d), p)),
  },
  stdtr: {
    ...ITERATED,
    about: "the probability that Student's variable with df degrees of freedom is below t",
    parameters: "df, t",
    exact: ({ stdtr }, df, t) => stdtr(df, t),
    hard: (d) =>
      [
        d.between(-3, 3),
        d.between(-13, 6),
        d.small,
        d.signed(d.binades(0, 100)),
        d.signed(d.positive),
      ]
        .map((t) => d.each(shape(d), t)),
    specials: [SHAPES, [0, -1, 1, -1e30]],
    ranges: [[1, 30], [-5, 5]],
  },
  stdtrit: {
    ...OF_PROBABILITY,
    about: "the t at which stdtr(df, t) is p",
    parameters: "df, p",
    exact: ({ stdtrit }, df, p) => stdtrit(df, p),
    ranges: [[1, 30], [0, 1]],
  },
};
