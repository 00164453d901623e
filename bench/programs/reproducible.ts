// What `reproducible: true` costs, beside our own plain runs.

import type { Area, Row } from "../row.ts";
import { mandelbrot } from "./kernels.ts";
import { ASIAN_F32, ASIAN_F64, HESTON_F32, type Model, simulation } from "./models.ts";

const pairOf = (plain: Row, same: Row = plain): Row[] => [
  { ...plain, peer: undefined },
  { ...same, peer: undefined, name: `${same.name}, reproducible`, reproducible: true },
];

/** The reproducible run is shorter, so that both take about as long. */
const modelPair = (model: Model, size: number, slowness: number): Row[] =>
  pairOf(simulation(model, size), simulation(model, size / slowness));

const pairs = [
  modelPair(ASIAN_F32, 192, 4),
  modelPair(HESTON_F32, 128, 4),
  modelPair(ASIAN_F64, 64, 16),
  pairOf(mandelbrot(false)),
];

export const reproducible: Area = {
  name: "reproducible",
  unit: "G steps/s",
  peers: [],
  rows: pairs.flat(),
  summary(ours) {
    const shares = pairs.map(([plain, same]) => ours.get(same.name)! / ours.get(plain.name)!);
    const spelt = shares.map((share) => share.toFixed(2)).join(", ");
    return [`\nAs shares of the plain rates, in that order: ${spelt} (target for the first, 0.2).`];
  },
};
