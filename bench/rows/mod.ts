import { programAreas } from "../programs/mod.ts";
import type { Area } from "../row.ts";
import { arrays } from "./arrays.ts";
import { launches, randomBatched } from "./batches.ts";
import { distributions } from "./distributions.ts";
import { elementwise } from "./elementwise.ts";
import { mathArea } from "./math.ts";
import { random, randomPortable, randomSizes } from "./random.ts";
import { tileAreas } from "./tile.ts";

export const areas: Area[] = [
  ...programAreas,
  random,
  randomPortable,
  randomSizes,
  randomBatched,
  distributions,
  launches,
  ...tileAreas,
  elementwise,
  arrays,
  mathArea,
];
