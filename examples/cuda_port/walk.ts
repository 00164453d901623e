// walk.cu, ported line for line: stored XORWOW states, double2 and a reduction over tiles of 8.
// After n unit normal steps in the plane, the mean squared distance is 2 n.

import { kernel, openGpu, reduce } from "../../mod.ts";
import { formatComparison } from "../support/figures.ts";

const [WALKERS, LAUNCHES, STEPS] = [2 ** 14, 4, 25];

using gpu = await openGpu();

using seedStates = await kernel(gpu, {
  outputs: { states: "curandState" },
  params: { seed: "u64" },
  body: "curand_init(seed, i, 0, &states[i]);",
});

using walk = await kernel(gpu, {
  outputs: { states: "curandState", places: "double2" },
  buffers: { spreads: "f64" },
  params: { steps: "u32" },
  body: `
    var state = states[i];
    var place = places[i];
    for (var k = 0u; k < steps; k++) {
      let hop = curand_normal2_double(&state);
      place += hop;
    }
    states[i] = state;
    places[i] = place;

    let t = tile8(local_index);
    let squared = place.x * place.x + place.y * place.y;
    let sum = reduce_add(t, squared);
    if (thread_rank(t) == 0) { spreads[i / 8] = sum / 8.0; }`,
});

using states = gpu.alloc("curandState", WALKERS);
using places = gpu.alloc("f64", 2 * WALKERS);
using spreads = gpu.alloc("f64", WALKERS / 8);

seedStates.run(WALKERS, { states, seed: 1 });
for (let launch = 0; launch < LAUNCHES; launch++) {
  walk.run(WALKERS, { states, places, spreads, steps: STEPS });
}
const { count, mean, variance } = await reduce.moments(spreads);
const standardError = Math.sqrt(variance / count);
console.log(`Mean     ${mean.toFixed(10)}`);
console.log(`Spread   ${formatComparison({ mean, standardError }, "exact", 2 * LAUNCHES * STEPS)}`);
