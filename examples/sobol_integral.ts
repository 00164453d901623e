// Integrates the product of (pi / 2) sin(pi x) over a cube of six dimensions, which is 1, with Sobol
// points and with as many pseudo-random ones. Sobol points are not independent, so their error bar
// comes from the spread between several scramblings.

import { createGenerator, kernel, monteCarlo, reduce } from "../mod.ts";
import { runCommand } from "./support/command.ts";
import { formatComparison, formatCount } from "./support/figures.ts";

const DIMENSIONS = 6;
const SCRAMBLINGS = 16;
/** Points in memory at once. */
const BATCH = 2 ** 20;

const helpers = `fn factor(x: f32) -> f32 { return ${Math.PI / 2} * sinf(${Math.PI} * x); }`;
const productOver = (coordinate: string): string => `
  var product = 1.0;
  for (var axis = 0u; axis < ${DIMENSIONS}u; axis++) { product *= factor(${coordinate}); }`;

await runCommand({
  about: "Integrates over six dimensions with Sobol points, and with pseudo-random ones.",
  pathPowers: [20, 26],
}, async (gpu, { paths, seed }) => {
  const points = Math.ceil(paths / SCRAMBLINGS);
  // A Sobol array holds all of the first coordinate, then all of the second, and so on.
  using integrand = await kernel(gpu, {
    inputs: { x: "f32" },
    outputs: { values: "f32" },
    params: { count: "u32" },
    helpers,
    body: `${productOver("x[axis * count + i]")} values[i] = product;`,
  });
  using values = gpu.alloc("f32", Math.min(BATCH, points));
  const means = new Float64Array(SCRAMBLINGS);
  for (let k = 0; k < SCRAMBLINGS; k++) {
    const scramble = { seed: BigInt.asUintN(64, seed * BigInt(SCRAMBLINGS) + BigInt(k)) };
    using sobol = createGenerator(gpu, "sobol32", { dimensions: DIMENSIONS, scramble });
    for (let done = 0; done < points; done += BATCH) {
      const count = Math.min(BATCH, points - done);
      using x = sobol.uniform(count * DIMENSIONS);
      integrand.run(count, { x, values, count });
      means[k] += await reduce.sum(values.subarray(0, count)) / points;
    }
  }
  using uploaded = gpu.upload(means);
  const { mean, variance } = await reduce.moments(uploaded);
  const quasi = { mean, standardError: Math.sqrt(variance / SCRAMBLINGS) };

  using pseudo = await monteCarlo(gpu, {
    outputs: { integral: "f32" },
    helpers,
    body: `${productOver("curand_uniform(&state)")} integral = product;`,
  });
  const { outputs } = await pseudo.run({}, { paths: points * SCRAMBLINGS, seed });

  console.log(`Points   ${formatCount(points * SCRAMBLINGS)}`);
  console.log(`Sobol    ${formatComparison(quasi, "exact", 1)}`);
  console.log(`Philox   ${formatComparison(outputs.integral, "exact", 1)}`);
});
