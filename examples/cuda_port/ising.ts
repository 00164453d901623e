// The two-dimensional Ising model by Metropolis' rule, on spins of one byte. The black squares of a
// chessboard move together, then the white ones, and all the sweeps go in one submit.

import { type Gpu, kernel } from "../../mod.ts";
import { type Finding, report } from "../support/findings.ts";

const TEMPERATURE = 2;

/** The chance of a flip that raises the energy by 4 and by 8. */
export const CHANCES: readonly number[] = [4, 8].map((rise) => Math.exp(-rise / TEMPERATURE));

/** Onsager's formula, which Yang proved. */
export const MAGNETISATION: number = (1 - Math.sinh(2 / TEMPERATURE) ** -4) ** (1 / 8);

/**
 * A thread for each square of one colour. Each colour has an array of `side` rows, a power of two,
 * and half as many columns, so the neighbours are only read.
 */
export const HALF_SWEEP = {
  workgroupSize: [32, 8],
  buffers: { spins: "i8" },
  tables: { others: "i8" },
  params: { side: "u32", turn: "u32", chances: "vec2f" },
  helpers: `
    fn site(x: u32, y: u32) -> u32 { return (y & (side - 1)) * (side / 2) + (x & (side / 2 - 1)); }`,
  body: `
    let x = blockIdx.x * blockDim.x + threadIdx.x;
    let y = blockIdx.y * blockDim.y + threadIdx.y;
    let beside = select(x - 1, x + 1, ((y + turn) & 1) == 1);
    let spin = spins[site(x, y)];
    let around = others[site(x, y)] + others[site(beside, y)] + others[site(x, y - 1)] + others[site(x, y + 1)];
    var state: curandStatePhilox4_32_10;
    curand_init(turn, site(x, y), 0, &state);
    let u = curand_uniform(&state);
    let chance = select(chances.y, chances.x, spin * around < 4);
    if (spin * around <= 0 || u <= chance) { spins[site(x, y)] = -spin; }`,
} as const;

export async function ising(gpu: Gpu): Promise<Finding[]> {
  const [side, settling, measured] = [128, 100, 400];
  using halfSweep = await kernel(gpu, HALF_SWEEP);
  using measure = await kernel(gpu, {
    inputs: { spins: "i8" },
    buffers: { total: "atomic<i64>" },
    body: `
      let sum = block_reduce_add(spins[i]);
      if (threadIdx.x == 0) { atomicAdd(&total[0], sum); }`,
  });
  using black = gpu.upload(new Int8Array(side * side / 2).fill(1));
  using white = black.copy();
  using total = gpu.alloc("i64", 1);
  gpu.batch(() => {
    for (let turn = 0; turn < 2 * (settling + measured); turn++) {
      const [spins, others] = turn % 2 === 0 ? [black, white] : [white, black];
      halfSweep.launch([side / 64, side / 8], { spins, others, side, turn, chances: CHANCES });
      if (turn >= 2 * settling) measure.run(spins.length, { spins, total });
    }
  });

  const value = Number((await total.read())[0]) / (measured * side * side);
  return [{
    name: "Magnetisation",
    value,
    expected: MAGNETISATION,
    source: "Onsager",
    tolerance: 0.004,
  }];
}

if (import.meta.main) await report(ising);
