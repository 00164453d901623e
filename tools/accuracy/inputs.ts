// Seeded arguments for each function: over all bit patterns, and crowded where it is hard.

import { seeded } from "../../tests/support/seeded.ts";
import { arityOf, type FloatType, FORMATS, type FunctionName, largestOf } from "./functions.ts";

type Draw = () => number;

/** Ways to draw a number, before it is rounded to `type`. */
function drawing(type: FloatType, seed: number) {
  const { unit, pick, words } = seeded(seed);
  const { Array: Floats, precision, minExponent, maxExponent } = FORMATS[type];
  const between = (low: number, high: number): Draw => () => low + (high - low) * unit();
  const binades = (low: number, high: number): Draw => () =>
    (1 + unit()) * 2 ** Math.floor(between(low, high)());
  const signed = (draw: Draw): Draw => () => pick([-1, 1]) * draw();
  const nudge = signed(binades(-precision - 1, -1));
  const leastExponent = minExponent - precision + 1;
  return {
    precision,
    between,
    binades,
    signed,
    pick,
    round: type === "f32" ? Math.fround : Number,
    anything: (): number => new Floats(words(2).buffer)[0],
    positive: binades(leastExponent, maxExponent + 1),
    belowOne: binades(leastExponent, 0),
    subnormal: binades(leastExponent, minExponent + 2),
    small: signed(binades(-precision - 4, 1)),
    integer: (limit: number): Draw => () => Math.round(between(-limit, limit)()),
    near: (centre: Draw): Draw => () => centre() * (1 + nudge()),
    /** The logarithms of the least subnormal, the least normal number and the largest. */
    logs: [leastExponent - 1, minExponent, maxExponent + 1].map((power) => power * Math.LN2),
  };
}

type Drawing = ReturnType<typeof drawing>;

function unaryDraws(name: FunctionName, d: Drawing): Draw[] {
  const { between, binades, signed, near, small, belowOne, positive, pick } = d;
  const [logLeast, logNormal, logMost] = d.logs;
  const tiny = signed(d.subnormal);
  const tails = (scale: number) => [
    between(-4 * scale, 6 * scale),
    between(0, scale * Math.sqrt(-logLeast)),
    between(scale * Math.sqrt(-logNormal - 5), scale * Math.sqrt(-logLeast)),
    between(-2 * scale, 2 * scale),
  ];
  const probabilities = (top: number) => [
    ...[between(0, top), between(0, top), belowOne, binades(-40, 0), d.subnormal],
    near(() => pick([top / 2, top])),
  ];
  switch (name) {
    case "exp":
    case "expm1":
      return [
        ...[between(logLeast - 1, logMost + 1), between(logLeast, logNormal), between(-2, 2)],
        ...[between(-40, 40), small, tiny, near(() => pick(d.logs))],
        near(() => d.integer(8)() * Math.LN2 / 2),
      ];
    case "log":
    case "sqrt":
    case "rsqrt":
      return [positive, d.subnormal, between(0, 4), between(0.5, 2), near(() => pick([1, 2, 4]))];
    case "log1p":
      return [positive, tiny, small, between(-1, 3), binades(0, 64), near(() => -1)];
    case "sin":
    case "cos":
      return [
        ...[between(-7, 7), between(-200, 200), signed(binades(0, 64)), small, tiny],
        near(() => d.integer(64)() * Math.PI / 4),
        () => Math.round(binades(0, d.precision)()) * Math.PI / 2,
      ];
    case "erf":
      return [between(-6, 6), between(-2, 2), small, tiny];
    case "erfc":
      return [...tails(1), small];
    case "normcdf":
      return [...tails(-Math.SQRT2), small];
    case "erfcinv":
      return probabilities(2);
    case "normcdfinv":
      return probabilities(1);
    default:
      return [tiny, between(-3, 3), signed(binades(0, d.precision + 2)), near(d.integer(100))];
  }
}

function binaryDraws(name: FunctionName, d: Drawing): (() => number[])[] {
  const { between, binades, signed, positive, anything, subnormal, integer } = d;
  const both = (x: Draw, y: Draw) => () => [x(), y()];
  if (name === "fmod") {
    const divisor = signed(binades(-30, 30));
    const withQuotient = (quotient: Draw) => () => {
      const y = d.round(divisor());
      return [y * quotient(), y];
    };
    return [
      both(anything, anything),
      both(between(-100, 100), between(-10, 10)),
      both(signed(positive), signed(subnormal)),
      both(signed(subnormal), signed(subnormal)),
      withQuotient(signed(binades(-2, 2 * d.precision))),
      withQuotient(() => Math.round(binades(0, d.precision + 2)())),
    ];
  }
  const [logLeast, logNormal, logMost] = d.logs;
  const withLogOfResult = (base: Draw, logarithm: Draw) => () => {
    const x = d.round(base());
    return [x, logarithm() / Math.log(x)];
  };
  const anyResult = between(logLeast - 1, logMost + 1);
  return [
    both(anything, anything),
    both(between(0, 10), between(-10, 10)),
    both(between(-10, 0), integer(40)),
    both(integer(20), integer(12)),
    both(d.near(() => -1), () => Math.round(signed(binades(0, d.precision + 3))())),
    withLogOfResult(positive, anyResult),
    withLogOfResult(between(0.5, 2), anyResult),
    withLogOfResult(d.near(() => 1), anyResult),
    withLogOfResult(subnormal, anyResult),
    withLogOfResult(between(0, 100), between(logLeast, logNormal)),
    withLogOfResult(between(0, 100), d.near(() => logMost)),
  ];
}

/** The values at which functions have special cases, with both signs. */
function specialValues(type: FloatType): number[] {
  const { precision, minExponent } = FORMATS[type];
  const epsilon = 2 ** (1 - precision);
  const leastNormal = 2 ** minExponent;
  const sizes = [
    ...[0, leastNormal * epsilon, leastNormal * (1 - epsilon), leastNormal],
    ...[0.5, 1 - epsilon / 2, 1, 1 + epsilon, 2, 3, 2 ** precision - 1, 2 ** precision],
    ...[largestOf(type), Infinity],
  ];
  return [...sizes, ...sizes.map((size) => -size), NaN];
}

/** One array for each argument: every combination of special values, then `count` drawn cases. */
export function inputsOf(
  name: FunctionName,
  type: FloatType,
  count: number,
  seed: number,
): (Float32Array<ArrayBuffer> | Float64Array<ArrayBuffer>)[] {
  const d = drawing(type, seed);
  const specials = specialValues(type);
  const isBinary = arityOf(name) === 2;
  const draws = isBinary
    ? binaryDraws(name, d)
    : [d.anything, ...unaryDraws(name, d)].map((draw) => () => [draw()]);
  const cases = specials.flatMap((x) => isBinary ? specials.map((y) => [x, y]) : [[x]]);
  for (let k = 0; k < count; k++) cases.push(draws[k % draws.length]());
  return cases[0].map((_, k) => new FORMATS[type].Array(cases.map((each) => each[k])));
}
