// The circular functions and their inverses.

import type { Descriptors } from "./descriptor.ts";
import type { Draw, Drawing } from "./drawing.ts";
import { CORE } from "./exponential.ts";

const radians = (d: Drawing): Draw[] => [
  ...[d.between(-7, 7), d.between(-200, 200), d.signed(d.binades(0, 64)), d.small, d.tiny],
  d.near(() => d.integer(64)() * Math.PI / 4),
  () => Math.round(d.binades(0, d.precision)()) * Math.PI / 2,
];

const OF_RADIANS = { bound: 1, hard: radians, ranges: [[-100, 100]] } as const;

export const TRIGONOMETRIC: Descriptors = {
  sin: {
    ...CORE,
    ...OF_RADIANS,
    about: "the sine of x radians",
    inDoubles: Math.sin,
    sweep: ["exact_sin(x)"],
  },
  cos: {
    ...CORE,
    ...OF_RADIANS,
    about: "the cosine of x radians",
    inDoubles: Math.cos,
    sweep: ["exact_cos(x)"],
  },
};
