// The kernels of examples/cuda_port, and atomic sums, as cuda/ports.cu has them.

import assert from "node:assert/strict";
import { CHANCES, HALF_SWEEP, MAGNETISATION } from "../../examples/cuda_port/ising.ts";
import { BLOCK, Body, cloudOf, DT, errorOf, STEP } from "../../examples/cuda_port/n_body.ts";
import { Photon, SEED, SLAB, TRANSMITTANCE, TRANSPORT } from "../../examples/cuda_port/photons.ts";
import { TILE, TRANSPOSE } from "../../examples/cuda_port/transpose.ts";
import { type GpuArray, kernel } from "../../mod.ts";
import { type Area, batched, type Row } from "../row.ts";

const transpose: Row = {
  name: "tiled transpose, f32",
  peer: "transpose",
  async prepare(gpu, bytes, cleanup) {
    const side = Math.sqrt(bytes / 4);
    const turn = cleanup.use(await kernel(gpu, TRANSPOSE));
    const [matrix, turned] = [0, 1].map(() => cleanup.use(gpu.alloc("f32", side * side)));
    matrix.subarray(side - 1, side).write(Float32Array.of(7));
    return {
      amount: side * side,
      run: () =>
        turn.launch([side / TILE, side / TILE], { matrix, turned, rows: side, columns: side }),
      check: async () => assert.equal((await turned.subarray(-side).read())[0], 7),
    };
  },
};

async function checkMagnetisation(spins: GpuArray<"i8">): Promise<void> {
  const last = await spins.subarray(-Math.min(2 ** 20, spins.length)).read();
  const mean = last.reduce((sum, spin) => sum + spin, 0) / last.length;
  assert.ok(Math.abs(mean - MAGNETISATION) < 0.01, `${mean}`);
}

const ising: Row = {
  name: "Ising model, 8-bit spins",
  peer: "ising",
  async prepare(gpu, bytes, cleanup) {
    const side = Math.sqrt(bytes / 4);
    const halfSweep = cleanup.use(await kernel(gpu, HALF_SWEEP));
    let spins = cleanup.use(gpu.upload(new Int8Array(side * side / 2).fill(1)));
    let others = cleanup.use(spins.copy());
    let turn = 0;
    return {
      amount: side * side / 2,
      run() {
        const args = { spins, others, side, turn: turn++, chances: CHANCES };
        halfSweep.launch([side / 64, side / 8], args);
        [spins, others] = [others, spins];
      },
      check: () => checkMagnetisation(spins),
    };
  },
};

/** Both colours in one array, so that every load of a byte is atomic. */
const isingInPlace: Row = {
  name: "Ising model, both colours in one array",
  peer: "ising in place",
  async prepare(gpu, bytes, cleanup) {
    const side = Math.sqrt(bytes / 4);
    const halfSweep = cleanup.use(
      await kernel(gpu, {
        ...HALF_SWEEP,
        tables: {},
        helpers: `
          fn site(x: u32, y: u32) -> u32 { return (y & (side - 1)) * side + (x & (side - 1)); }`,
        body: `
          let y = blockIdx.y * blockDim.y + threadIdx.y;
          let x = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + ((y + turn) & 1);
          let spin = spins[site(x, y)];
          let around = spins[site(x - 1, y)] + spins[site(x + 1, y)] + spins[site(x, y - 1)] + spins[site(x, y + 1)];
          var state: curandStatePhilox4_32_10;
          curand_init(turn, site(x, y), 0, &state);
          let u = curand_uniform(&state);
          let chance = select(chances.y, chances.x, spin * around < 4);
          if (spin * around <= 0 || u <= chance) { spins[site(x, y)] = -spin; }`,
      }),
    );
    const spins = cleanup.use(gpu.upload(new Int8Array(side * side).fill(1)));
    let turn = 0;
    return {
      amount: side * side / 2,
      run: () =>
        halfSweep.launch([side / 64, side / 8], { spins, side, turn: turn++, chances: CHANCES }),
      check: () => checkMagnetisation(spins),
    };
  },
};

const photons: Row = {
  name: "photon transport, with tallies",
  peer: "photons",
  async prepare(gpu, bytes, cleanup) {
    const [threads, histories] = [bytes / 1024, 16];
    using seed = await kernel(gpu, SEED);
    const transport = cleanup.use(await kernel(gpu, TRANSPORT));
    const photons = cleanup.use(gpu.alloc(Photon, threads));
    const [dose, escaped] = [128, 2].map((bins) => cleanup.use(gpu.alloc("tally", bins)));
    seed.run(threads, { photons });
    let count = 0;
    return {
      amount: threads * histories,
      run() {
        transport.run(threads, { photons, dose, escaped, slab: SLAB, histories });
        count += threads * histories;
      },
      check: async () =>
        assert.ok(Math.abs((await escaped.read())[1] / count - TRANSMITTANCE) < 2e-3),
    };
  },
};

const nBody: Row = {
  name: "N-body step in double3, with contract",
  peer: "n-body step",
  async prepare(gpu, bytes, cleanup) {
    const cloud = cloudOf(bytes / 8192);
    const step = cleanup.use(await kernel(gpu, STEP));
    const bodies = cleanup.use(gpu.upload(Body, cloud));
    const moved = cleanup.use(gpu.alloc(Body, cloud.length));
    return {
      amount: cloud.length ** 2,
      run: () => step.launch(cloud.length / BLOCK, { bodies, moved, n: cloud.length, dt: DT }),
      check: async () =>
        assert.ok(errorOf(cloud.at(-1)!, (await moved.subarray(-1).read())[0], cloud) < 1e-13),
    };
  },
};

/** Each thread adds a weight of 1/6 on average to one of 2^`power` bins. */
function deposits(type: "tally" | "atomic<f32>", real: "f32" | "double", power: number): Row {
  const body = `
    var hash = i * 0x9e3779b9u;
    hash = (hash ^ (hash >> 16u)) * 0x85ebca6bu;
    atomicAdd(&bins[hash >> ${32 - power}u], ${real}(hash & 0xffffffu) * (0x1p-24 / 3.0));`;
  return {
    name: `${type === "tally" ? `tally of ${real} weights` : type}, 2^${power} bins`,
    peer: `${type === "tally" ? "double" : "float"} atomics 2^${power}`,
    async prepare(gpu, bytes, cleanup) {
      const add = cleanup.use(await kernel(gpu, { buffers: { bins: type }, body }));
      const alloc = () => cleanup.use(gpu.alloc(type === "tally" ? type : "f32", 2 ** power));
      const [bins, count] = [alloc(), bytes / 64];
      return {
        amount: count,
        run: () => add.run(count, { bins }),
        async check() {
          const once: GpuArray<"tally" | "f32"> = alloc();
          add.run(count, { bins: once });
          const mean = [...await once.read()].reduce((sum, bin) => sum + bin) / count;
          assert.ok(Math.abs(6 * mean - 1) < 0.02, `${mean}`);
        },
      };
    },
  };
}

export const portAreas: Area[] = [
  {
    name: "ports",
    unit: "G elements, photons or pairs/s",
    peers: ["ports"],
    // The Ising example steps its model in a batch.
    rows: [transpose, batched(ising), batched(isingInPlace), photons, nBody].map((row) => ({
      ...row,
      target: 0.8,
    })),
  },
  {
    name: "atomics",
    unit: "G additions/s",
    peers: ["ports"],
    rows: [4, 12, 20].flatMap((power) => [
      deposits("tally", "f32", power),
      deposits("tally", "double", power),
      ...power > 4 ? [deposits("atomic<f32>", "f32", power)] : [],
    ]),
  },
];
