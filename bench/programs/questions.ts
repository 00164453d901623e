// What a model's further questions cost, beside our own plain runs.

import assert from "node:assert/strict";
import { type AnyOutputType, monteCarlo, type Questions } from "../../mod.ts";
import type { Area, Row } from "../row.ts";
import { ASIAN_F32, EUROPEAN } from "./models.ts";

interface Case {
  readonly name: string;
  readonly body: string;
  /** What one path counts for. */
  readonly steps: number;
  /** The steps of a run, for each byte of the other rows. */
  readonly size: number;
  readonly mean: number;
  readonly more?: Record<string, AnyOutputType>;
  readonly questions?: Questions<"payoff", "spot">;
}

function row({ name, body, steps, size, mean, more, questions }: Case): Row {
  return {
    name,
    async prepare(gpu, bytes, cleanup) {
      const outputs = { payoff: "f32", ...more } as const;
      const model = cleanup.use(await monteCarlo(gpu, { params: { spot: "f32" }, outputs, body }));
      const paths = 4096 * Math.ceil(size * bytes / steps / (gpu.info.software ? 64 : 1) / 4096);
      let last = { mean: NaN, standardError: NaN };
      return {
        amount: paths * steps,
        isTimedWhole: true,
        run: async () =>
          last = (await model.run({ spot: 100 }, { paths, ...questions })).outputs.payoff,
        check: () =>
          assert.ok(Math.abs(last.mean - mean) < 1e-3 + 5 * last.standardError, `${last.mean}`),
      };
    },
  };
}

const BRIDGED = `
  var w: array<f32, 64>;
  brownian_bridge(&state, &w);
  var sum = 0.0;
  for (var k = 0; k < 64; k++) { sum += expf(0.03 / 64.0 * f32(k + 1) + 0.025 * w[k]); }
  payoff = max(spot * sum / 64.0 - 100.0, 0.0);`;

const CALL = `
  let stock = spot * expf(0.03 + 0.2 * curand_normal(&state));
  payoff = max(stock - 100.0, 0.0);`;

const SURFACE = `${CALL}
  for (var k = 0; k < 1000; k++) { surface[k] = max(stock - 0.2 * f32(k), 0.0); }`;

const asian = { steps: 64, size: 96, mean: ASIAN_F32.mean, body: ASIAN_F32.body };
const call = { steps: 1, size: 8, mean: EUROPEAN.mean, body: CALL };

const cases: Case[] = [
  { ...asian, name: "Asian option" },
  {
    ...asian,
    name: "Asian option, by Sobol with a bridge",
    size: 48,
    body: BRIDGED,
    questions: { sampler: { sobol: { dimensions: 64 } } },
  },
  { ...asian, name: "Asian option, antithetic", questions: { sampler: "antithetic" } },
  {
    ...call,
    name: "European call, with a quantile",
    questions: { quantiles: { payoff: [0.999] } },
  },
  {
    ...call,
    name: "European call, with delta and gamma",
    size: 4,
    questions: { bump: { spot: 1 } },
  },
  {
    ...call,
    name: "a surface of 1000 calls, by cell",
    steps: 1000,
    size: 4,
    body: SURFACE,
    more: { surface: ["f32", 1000] },
  },
];

export const questions: Area = {
  name: "questions",
  unit: "G steps/s",
  peers: [],
  rows: cases.map(row),
  summary: (
    ours,
  ) => [
    `\nSobol with a bridge runs at ${
      (ours.get(cases[1].name)! / ours.get(cases[0].name)!).toFixed(2)
    } of the plain rate (target 0.4).`,
  ],
};
