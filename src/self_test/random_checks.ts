// The answers are cuRAND 10.4's, recorded on an H100.

import { kernel } from "../kernel/kernel.ts";
import { monteCarlo } from "../monte_carlo/monte_carlo.ts";
import { createGenerator } from "../random/create.ts";
import type { EngineName, GeneratorOptions } from "../random/types.ts";
import { type Check, expectValues } from "./expect.ts";

/** Holds `count` raw values to the sum of their words w[i] (2i + 1), modulo 2^32. */
function stream<Name extends EngineName>(
  engine: Name,
  options: GeneratorOptions<Name>,
  checksum: number,
  count: number = 300_000,
): Check {
  return async (gpu, keep) => {
    const rng = keep(createGenerator(gpu, engine, options));
    const values = await keep(engine === "sobol64" ? rng.bits64(count) : rng.bits(count)).read();
    const sum = new Uint32Array(values.buffer)
      .reduce((total, word, at) => (total + Math.imul(word, 2 * at + 1)) >>> 0, 0);
    expectValues(`The checksum of ${count} values`, [sum], [checksum]);
  };
}

const distributions: Check = async (gpu, keep) => {
  const fresh = () => keep(createGenerator(gpu, "philox", { seed: 1234 }));
  const [uniform, normal, double, poisson] = await Promise.all([
    fresh().uniform(2),
    fresh().normal(2, { mean: 0.5, stddev: 0.25 }),
    fresh().normal(2, { type: "f64" }),
    fresh().poisson(4, { lambda: 4 }),
  ].map((array) => keep(array).read()));
  expectValues("uniform", uniform, [0.127207949757576, 0.8534689545631409]);
  expectValues("normal", normal, [0.09587737917900085, 0.807288646697998], () => 1e-5);
  expectValues("normal f64", double, [-0.5395266959073188, 0.16063334644202298], () => 2e-14);
  expectValues("poisson", poisson, [7, 2, 5, 2]);
};

/** The first words of Philox's subsequence 0, for seed 0. */
const FIRST_WORDS = [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0xf8e4cca4];

const kernels: Check = async (gpu, keep) => {
  const draw = keep(
    await kernel(gpu, {
      outputs: { words: "u32" },
      params: { seed: "u64" },
      body: `var state: curandStatePhilox4_32_10_t;
        curand_init(seed, ull(0u), ull(i), &state);
        words[i] = curand(&state);`,
    }),
  );
  const words = keep(gpu.alloc("u32", FIRST_WORDS.length));
  draw.run(words.length, { words, seed: 0n });
  expectValues("curand", await words.read(), FIRST_WORDS);
};

const estimates: Check = async (gpu, keep) => {
  const model = keep(
    await monteCarlo(gpu, { outputs: { top: "f32" }, body: "top = f32(curand(&state) >> 24u);" }),
  );
  const first = await model.run({}, { paths: 1, seed: 0 });
  expectValues("The first path", [first.outputs.top.mean], [FIRST_WORDS[0] >>> 24]);
  // A uniform byte. The slack is at least five standard errors of either figure.
  const { mean, variance } = (await model.run({}, { paths: 2 ** 16, seed: 0 })).outputs.top;
  const expected = [255 / 2, (256 ** 2 - 1) / 12];
  expectValues("Mean and variance", [mean, variance], expected, (value) => value / 50);
};

export function randomChecks(): Record<string, Check> {
  return {
    philox: stream("philox", { seed: 1234 }, 0xf1496fa4),
    xorwow: stream("xorwow", { seed: 1504152339 }, 0x2d8e86b4),
    mrg32k3a: stream("mrg32k3a", { seed: 12388315532279105257n }, 0x972601ca),
    mtgp32: stream("mtgp32", { seed: 15105529472524987719n }, 0xce220a89),
    mt19937: stream("mt19937", { seed: 7565737891948644471n }, 0x219ba2be),
    sobol32: stream("sobol32", { dimensions: 64 }, 0xd7800000, 299_904),
    sobol64: stream("sobol64", { dimensions: 1000 }, 0x48000000),
    distributions,
    kernels,
    "Monte Carlo": estimates,
  };
}
