// Whole programs, written as a user would write them.

import { type Area, meanRatio, portably, type Row } from "../row.ts";
import { blackScholes, mandelbrot, nBody } from "./kernels.ts";
import { loops } from "./loops.ts";
import {
  ASIAN_BY_FOURS,
  ASIAN_F32,
  ASIAN_F64,
  EUROPEAN,
  HESTON_F32,
  HESTON_F64,
  PI,
  simulation,
} from "./models.ts";
import { portAreas } from "./ports.ts";
import { questions } from "./questions.ts";
import { reproducible } from "./reproducible.ts";

const aiming = (target: number, row: Row): Row => ({ ...row, target });
const contracted = (row: Row): Row => ({ ...row, name: `${row.name}, with contract` });

const asWritten: Row[] = [
  aiming(0.6, mandelbrot(false)),
  aiming(0.6, nBody(false)),
  aiming(0.9, blackScholes),
  aiming(1, simulation(HESTON_F32, 128)),
  simulation(HESTON_F64, 32),
  aiming(1, simulation(ASIAN_F32, 192)),
  aiming(1, simulation(ASIAN_BY_FOURS, 448)),
  simulation(ASIAN_F64, 64),
  aiming(0.9, simulation(EUROPEAN, 192)),
  aiming(0.9, simulation(PI, 256)),
];

const withContract: Row[] = [
  aiming(0.9, mandelbrot(true)),
  aiming(0.9, nBody(true)),
  aiming(1, simulation(HESTON_F64, 48, true)),
  simulation(ASIAN_F64, 64, true),
].map(contracted);

/** Each program once: with `contract` if it has doubles, as CUDA builds it. */
const likeCuda = asWritten.map((row) => withContract.find(({ peer }) => peer === row.peer) ?? row);

const area = { unit: "G steps/s", peers: ["kernels", "monte_carlo"] };

const programs: Area = {
  ...area,
  name: "programs",
  rows: [...asWritten, ...withContract],
  summary: (ours, peers) => [
    `\nGeometric mean: ${meanRatio(asWritten, ours, peers)}.`,
    `With \`contract\` on those in f64: ${meanRatio(likeCuda, ours, peers)}.`,
  ],
};

const portablePrograms: Area = {
  ...area,
  name: "programs-portable",
  rows: [
    portably(mandelbrot(false), 0.022),
    portably(nBody(false), 0.032),
    portably(simulation(HESTON_F64, 4), 0.132),
    portably(simulation(ASIAN_F32, 128)),
    portably(simulation(EUROPEAN, 48), 0.45),
    portably(simulation(PI, 48), 0.45),
  ],
};

export const programAreas: Area[] = [
  programs,
  portablePrograms,
  loops,
  questions,
  reproducible,
  ...portAreas,
];
