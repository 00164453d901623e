// Programs that are one kernel, as cuda/kernels.cu has them.

import { normalCdf } from "../../examples/support/closed_forms.ts";
import { createGenerator, kernel } from "../../mod.ts";
import type { Row } from "../row.ts";
import { CHECKED, checkLast } from "./check.ts";

/** With `contract` the last bits may differ. Without it they are JavaScript's. */
const toleranceOf = (contract: boolean): number => contract ? 1e-12 : 0;

const ORBIT = 512;

const MANDELBROT = `
  let cx = -0.1 + double(i & 1023u) * 1e-5;
  let cy: double = 0.1;
  var x: double = 0.0;
  var y: double = 0.0;
  for (var k = 0; k < ${ORBIT}; k++) {
    let next = x * x - y * y + cx;
    y = 2.0 * x * y + cy;
    x = next;
  }
  ends[i] = x + y;`;

function orbitEnd(i: number): number {
  let [x, y] = [0, 0];
  for (let k = 0; k < ORBIT; k++) {
    [x, y] = [x * x - y * y + (-0.1 + (i & 1023) * 1e-5), 2 * x * y + 0.1];
  }
  return x + y;
}

export const mandelbrot = (contract: boolean): Row => ({
  name: "Mandelbrot f64",
  peer: "mandelbrot",
  async prepare(gpu, bytes, cleanup) {
    const spec = { outputs: { ends: "f64" }, body: MANDELBROT, contract } as const;
    const program = cleanup.use(await kernel(gpu, spec));
    const ends = cleanup.use(gpu.alloc("f64", bytes / (gpu.info.f64 ? 256 : 2048)));
    return {
      amount: ends.length * ORBIT,
      run: () => program.run(ends.length, { ends }),
      check: () => checkLast(ends, orbitEnd, toleranceOf(contract)),
    };
  },
});

const N_BODY = `
  let x = places[3 * i];
  let y = places[3 * i + 1];
  let z = places[3 * i + 2];
  var ax: double;
  var ay: double;
  var az: double;
  for (var j = 0u; j < sources; j++) {
    let dx = places[3 * j] - x;
    let dy = places[3 * j + 1] - y;
    let dz = places[3 * j + 2] - z;
    let inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01);
    let weight = inverse * inverse * inverse;
    ax += dx * weight;
    ay += dy * weight;
    az += dz * weight;
  }
  pulls[i] = ax + ay + az;`;

function pullOn(i: number, places: Float64Array, sources: number): number {
  let pull = 0;
  for (let j = 0; j < sources; j++) {
    const [dx, dy, dz] = [0, 1, 2].map((axis) => places[3 * j + axis] - places[3 * i + axis]);
    pull += (dx + dy + dz) * (dx * dx + dy * dy + dz * dz + 0.01) ** -1.5;
  }
  return pull;
}

export const nBody = (contract: boolean): Row => ({
  name: "N-body f64",
  peer: "n-body",
  async prepare(gpu, bytes, cleanup) {
    const program = cleanup.use(
      await kernel(gpu, {
        inputs: { places: "f64" },
        outputs: { pulls: "f64" },
        params: { sources: "u32" },
        body: N_BODY,
        contract,
      }),
    );
    const pulls = cleanup.use(gpu.alloc("f64", bytes / 8192));
    const sources = Math.min(8192, pulls.length);
    using rng = createGenerator(gpu, "philox");
    const places = cleanup.use(rng.uniform(3 * pulls.length, { type: "f64" }));
    return {
      amount: pulls.length * sources,
      run: () => program.run(pulls.length, { places, pulls, sources }),
      async check() {
        const all = await places.read();
        await checkLast(pulls, (i) => pullOn(i, all, sources), 1e-9);
      },
    };
  },
});

const BLACK_SCHOLES = `
  let spot = spots[i];
  let d = (logf(spot / 0.5) + 0.07) / 0.2;
  prices[i] = spot * normcdff(d) - 0.4756 * normcdff(d - 0.2);`;

export function priceAt(spot: number): number {
  const d = (Math.log(spot / 0.5) + 0.07) / 0.2;
  return spot * normalCdf(d) - 0.4756 * normalCdf(d - 0.2);
}

export const blackScholes: Row = {
  name: "Black-Scholes on an array, f32",
  peer: "black-scholes",
  async prepare(gpu, bytes, cleanup) {
    const spec = {
      inputs: { spots: "f32" },
      outputs: { prices: "f32" },
      body: BLACK_SCHOLES,
    } as const;
    const program = cleanup.use(await kernel(gpu, spec));
    using rng = createGenerator(gpu, "philox");
    const spots = cleanup.use(rng.uniform(bytes / 4));
    // The ones that are checked lie where the price does not cancel to nothing.
    const known = Float32Array.from({ length: CHECKED }, (_, k) => 0.4 + k / 16);
    spots.subarray(-known.length).write(known);
    const prices = cleanup.use(gpu.alloc("f32", spots.length));
    return {
      amount: spots.length,
      run: () => program.run(spots.length, { spots, prices }),
      check: () => checkLast(prices, (i) => priceAt(known.at(i - spots.length)!), 1e-4),
    };
  },
};
