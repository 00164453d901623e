// Programs that are Monte Carlo models, as cuda/monte_carlo.cu has them. Ours also sum each payoff
// and its square, and wait for the result. CUDA's only store the payoffs.

import assert from "node:assert/strict";
import { type Estimate, monteCarlo, type OutputType } from "../../mod.ts";
import type { Row } from "../row.ts";

export interface Model {
  readonly name: string;
  readonly peer: string;
  readonly type: OutputType;
  readonly steps: number;
  /** The payoff's true mean, from a formula or a control variate on a CPU. */
  readonly mean: number;
  /** How far the model's own mean may be from that. */
  readonly bias: number;
  readonly body: string;
}

const heston = (type: OutputType): Model => {
  const [real, draw, root, exp] = type === "f32"
    ? ["f32", "curand_normal2", "sqrtf", "expf"]
    : ["double", "curand_normal2_double", "sqrt", "exp"];
  return {
    name: `Heston, 128 steps, ${type}`,
    peer: `heston ${type}`,
    type,
    steps: 128,
    mean: 9.473,
    bias: 0.02,
    body: `
      var x: ${real} = 0.0;
      var v: ${real} = 0.04;
      for (var k = 0; k < 128; k++) {
        let z = ${draw}(&state);
        let p = max(v, 0.0);
        let r = ${root}(p / 128.0);
        x += (0.03 - 0.5 * p) / 128.0 + r * z.x;
        v += 1.5 * (0.04 - p) / 128.0 + 0.3 * r * (-0.7 * z.x + 0.714 * z.y);
      }
      payoff = max(100.0 * ${exp}(x) - 100.0, 0.0);`,
  };
};

export const [HESTON_F32, HESTON_F64] = [heston("f32"), heston("f64")];

const asian = (type: OutputType, name: string, peer: string, loop: string): Model => ({
  name: `Asian option, 64 steps, ${name}`,
  peer,
  type,
  steps: 64,
  mean: 6.136,
  bias: 1e-3,
  body: `
    var price: ${type === "f32" ? "f32" : "double"} = 100.0;
    var sum: ${type === "f32" ? "f32" : "double"} = 0.0;
    ${loop}
    payoff = max(sum / 64.0 - 100.0, 0.0);`,
});

const step = (exp: string, z: string): string => `
      price *= ${exp}(0.03 / 64.0 + 0.025 * ${z});
      sum += price;`;

export const ASIAN_F32 = asian(
  "f32",
  "f32",
  "asian f32",
  `for (var k = 0; k < 64; k++) {${step("expf", "curand_normal(&state)")}}`,
);

export const ASIAN_F64 = asian(
  "f64",
  "f64",
  "asian f64",
  `for (var k = 0; k < 64; k++) {${step("exp", "curand_normal_double(&state)")}}`,
);

export const ASIAN_BY_FOURS = asian(
  "f32",
  "f32, by fours",
  "asian f32 by fours",
  `for (var k = 0; k < 16; k++) {
      let z = curand_normal4(&state);${[..."xyzw"].map((at) => step("expf", `z.${at}`)).join("")}
    }`,
);

export const EUROPEAN: Model = {
  name: "European call, f32",
  peer: "european f32",
  type: "f32",
  steps: 1,
  mean: 10.986,
  bias: 1e-3,
  body: "payoff = max(100.0 * expf(0.03 + 0.2 * curand_normal(&state)) - 100.0, 0.0);",
};

export const PI: Model = {
  name: "Pi, f32",
  peer: "pi",
  type: "f32",
  steps: 1,
  mean: Math.PI,
  bias: 1e-6,
  body: `
    let x = curand_uniform(&state);
    let y = curand_uniform(&state);
    payoff = select(0.0, 4.0, x * x + y * y < 1.0);`,
};

/** A run of `size` steps for each byte of the other rows: from half a second to one on an H100. */
export function simulation(model: Model, size: number, contract: boolean = false): Row {
  const { name, peer, type, steps, mean, bias, body } = model;
  return {
    name,
    peer,
    async prepare(gpu, bytes, cleanup) {
      const compiled = cleanup.use(
        await monteCarlo(gpu, { outputs: { payoff: type }, body, contract }),
      );
      const paths = size * bytes / steps / (gpu.info.software ? 64 : 1);
      let last: Estimate<"payoff", 1 | 2>;
      return {
        amount: paths * steps,
        isTimedWhole: true,
        run: async () => last = await compiled.run({}, { paths, seed: 1234 }),
        check() {
          const { payoff } = last.outputs;
          assert.ok(
            Math.abs(payoff.mean - mean) < bias + 4 * payoff.standardError,
            `${payoff.mean}`,
          );
        },
      };
    },
  };
}
