// Prints the estimate of some paths of a model on a reproducible Gpu: FIRST_PATH PATHS.

import { monteCarlo, openGpu } from "../../mod.ts";
import { ASIAN } from "../reproducible/cases/programs.ts";

const [firstPath, paths] = Deno.args.map(Number);
using gpu = await openGpu({ reproducible: true });
using model = await monteCarlo(gpu, ASIAN);
const estimates = [];
for (const questions of [{}, { sampler: "antithetic", quantiles: { price: [0.99] } }]) {
  estimates.push(await model.run({ spot: 100 }, { paths, firstPath, seed: 7, ...questions }));
}
console.log(JSON.stringify({ adapter: gpu.info.adapter, estimates }));
