import assert from "node:assert/strict";
import { type Estimate, monteCarlo, type OutputType } from "../../mod.ts";
import { type Area, PORTABLE, type Row } from "../row.ts";

interface Model {
  readonly type: OutputType;
  readonly steps: number;
  /** The payoff's true mean, to three decimals, from a formula or a control variate on a CPU. */
  readonly mean: number;
  readonly body: string;
}

const ASIAN_F32: Model = {
  type: "f32",
  steps: 64,
  mean: 6.136,
  body: `
    var price = 100.0;
    var sum = 0.0;
    for (var k = 0; k < 64; k++) {
      price *= expf(0.03 / 64.0 + 0.025 * curand_normal(&state));
      sum += price;
    }
    payoff = max(sum / 64.0 - 100.0, 0.0);`,
};

const ASIAN_F64: Model = {
  ...ASIAN_F32,
  type: "f64",
  body: `
    var price: double = 100.0;
    var sum: double = 0.0;
    for (var k = 0; k < 64; k++) {
      price *= exp(0.03 / 64.0 + 0.025 * curand_normal_double(&state));
      sum += price;
    }
    payoff = max(sum / 64.0 - 100.0, 0.0);`,
};

const EUROPEAN: Model = {
  type: "f32",
  steps: 1,
  mean: 10.986,
  body: "payoff = max(100.0 * expf(0.03 + 0.2 * curand_normal(&state)) - 100.0, 0.0);",
};

/** Times whole calls of `run`, waits included. `size` scales them to about 0.3 s on an H100. */
function row(name: string, peer: string, { type, steps, mean, body }: Model, size: number): Row {
  return {
    name,
    peer,
    async prepare(gpu, bytes, cleanup) {
      const model = cleanup.use(await monteCarlo(gpu, { outputs: { payoff: type }, body }));
      const paths = size * bytes / steps / (gpu.info.software ? 64 : 1);
      let last: Promise<Estimate<"payoff">> = model.run({}, { paths: 1 });
      return {
        amount: paths * steps,
        // One after another, so that no run's work hides another's waits.
        run: () => last = last.then(() => model.run({}, { paths, seed: 1234 })),
        async check() {
          const { payoff } = (await last).outputs;
          assert.ok(
            Math.abs(payoff.mean - mean) < 1e-3 + 4 * payoff.standardError,
            `${payoff.mean}`,
          );
        },
      };
    },
  };
}

export const monteCarloArea: Area = {
  name: "monte-carlo",
  unit: "G steps/s",
  peers: ["monte_carlo"],
  rows: [
    { ...row("Asian option, 64 steps, f32", "asian f32", ASIAN_F32, 96), target: 0.8 },
    { ...row("Asian option, 64 steps, f64", "asian f64", ASIAN_F64, 32), target: 0.8 },
    row("European call, f32", "european f32", EUROPEAN, 32),
    {
      ...row("Asian option, 64 steps, f32, portable", "asian f32", ASIAN_F32, 64),
      without: PORTABLE,
    },
    { ...row("European call, f32, portable", "european f32", EUROPEAN, 12), without: PORTABLE },
  ],
};
