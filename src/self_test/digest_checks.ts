// What a reproducible Gpu must give, bit for bit. Each is chaotic, so one wrong bit changes it all.

import { checksumOf } from "../core/checksum.ts";
import { kernel } from "../kernel/kernel.ts";
import { monteCarlo } from "../monte_carlo/monte_carlo.ts";
import type { Check } from "./expect.ts";

const THREADS = 256;

function expectDigest(values: Iterable<number>, expected: string): void {
  const digest = checksumOf([...values]);
  if (digest !== expected) throw new Error(`The digest is ${digest}, expected ${expected}`);
}

/** Runs `step` 100 times from a start of each thread's own. `tiny` sinks through the subnormals. */
function orbits(type: "f32" | "f64", step: string, expected: string): Check {
  const real = type === "f32" ? "f32" : "double";
  const body = `
    var state: curandStatePhilox4_32_10_t;
    curand_init(7, i, 0, &state);
    var x = ${real}(i) / ${THREADS};
    var tiny = ${real}(${type === "f32" ? 1e-30 : 1e-300});
    for (var k = 0; k < 100; k++) {
      ${step}
      tiny = tiny * (0.6 + 0.4 * x) - tiny / 16;
    }
    ends[2 * i] = x;
    ends[2 * i + 1] = tiny;`;
  return async (gpu, keep) => {
    const run = keep(await kernel(gpu, { buffers: { ends: type }, body }));
    const ends = keep(gpu.alloc(type, 2 * THREADS));
    run.run(THREADS, { ends });
    expectDigest(new Uint32Array((await ends.read()).buffer), expected);
  };
}

const estimate: Check = async (gpu, keep) => {
  const body = "price = max(100.0 * exp(0.03 + 0.2 * curand_normal(&state)) - 100.0, 0.0);";
  const model = keep(await monteCarlo(gpu, { outputs: { price: "f32" }, body }));
  const { mean, variance } = (await model.run({}, { paths: 10_000, seed: 7 })).outputs.price;
  expectDigest([mean, variance], "8d60ffd3");
};

export function digestChecks(): Record<string, Check> {
  return {
    "reproducible digest of f32": orbits(
      "f32",
      "x = fract(fma(x, 9.1, sin(7.0 * x)) + exp(x) / sqrt(x + 2.0) + curand_normal(&state));",
      "242ad793",
    ),
    "reproducible digest of f64": orbits(
      "f64",
      "x = (9.1 * x + log(x + 0.5) / sqrt(x + 2) + abs(curand_normal_double(&state)) + 1) % 1;",
      "51d110dd",
    ),
    "reproducible digest of an estimate": estimate,
  };
}
