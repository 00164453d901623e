import type { Area } from "../row.ts";
import { elementwise } from "./elementwise.ts";
import { mathArea } from "./math.ts";
import { monteCarloArea } from "./monte_carlo.ts";
import { random, randomPortable, randomSizes } from "./random.ts";
import { tileAreas } from "./tile.ts";

export const areas: Area[] = [
  random,
  randomPortable,
  randomSizes,
  ...tileAreas,
  elementwise,
  mathArea,
  monteCarloArea,
];
