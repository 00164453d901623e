import { seeded } from "../../tests/support/seeded.ts";
import { type FloatType, FORMATS } from "./formats.ts";

export type Draw = () => number;

/** Seeded ways to draw a number, before it is rounded to `type`. */
export function drawing(type: FloatType, seed: number) {
  const { unit, pick, words } = seeded(seed);
  const { Array: Floats, precision, minExponent, maxExponent } = FORMATS[type];
  const between = (low: number, high: number): Draw => () => low + (high - low) * unit();
  const binades = (low: number, high: number): Draw => () =>
    (1 + unit()) * 2 ** Math.floor(between(low, high)());
  const signed = (draw: Draw): Draw => () => pick([-1, 1]) * draw();
  const nudge = signed(binades(-precision - 1, -1));
  const leastExponent = minExponent - precision + 1;
  const subnormal = binades(leastExponent, minExponent + 2);
  return {
    precision,
    between,
    binades,
    signed,
    pick: pick as (values: readonly number[]) => number,
    round: type === "f32" ? Math.fround : Number,
    anything: (): number => new Floats(words(2).buffer)[0],
    positive: binades(leastExponent, maxExponent + 1),
    belowOne: binades(leastExponent, 0),
    huge: binades(maxExponent - 10, maxExponent + 1),
    subnormal,
    tiny: signed(subnormal),
    small: signed(binades(-precision - 4, 1)),
    integer: (limit: number): Draw => () => Math.round(between(-limit, limit)()),
    near: (centre: Draw): Draw => () => centre() * (1 + nudge()),
    /** One argument from each of `draws`. */
    each: (...draws: Draw[]) => (): number[] => draws.map((draw) => draw()),
    /** The logarithms of the least subnormal, the least normal number and the largest. */
    logs: [leastExponent - 1, minExponent, maxExponent + 1].map((power) => power * Math.LN2),
  };
}

export type Drawing = ReturnType<typeof drawing>;
