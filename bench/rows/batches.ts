import { type Gpu, type GpuArray, kernel, math } from "../../mod.ts";
import { type Area, BATCH_RUNS, batched, type Row } from "../row.ts";
import { random } from "./random.ts";

const LENGTH = 1024;
const LAUNCHES = 1000;

type Step = (y: GpuArray<"f32">, a: number) => void;

async function byKernel(gpu: Gpu, cleanup: DisposableStack): Promise<Step> {
  const step = cleanup.use(
    await kernel(gpu, { outputs: { y: "f32" }, params: { a: "f32" }, body: "y[i] += a;" }),
  );
  return (y, a) => step.run(LENGTH, { y, a });
}

function launchRow(
  name: string,
  stepOf: (gpu: Gpu, cleanup: DisposableStack) => Step | Promise<Step>,
  isBatched: boolean,
): Row {
  return {
    name,
    peer: "launches",
    async prepare(gpu, _, cleanup) {
      const y = cleanup.use(gpu.alloc("f32", LENGTH));
      const step = await stepOf(gpu, cleanup);
      let total = 0;
      // Each parameter is new, and they add up to 1, so the sums stay exact.
      const loop = () => {
        for (let n = 0; n < LAUNCHES; n++) step(y, n % 2 ? n : n === 0 ? 0 : -n - 1);
        total++;
      };
      return {
        amount: LAUNCHES * 1e6,
        run: isBatched ? () => gpu.batch(loop) : loop,
        async check() {
          const wrong = (await y.read()).find((sum) => sum !== total);
          if (wrong !== undefined) throw new Error(`a sum is ${wrong}, and should be ${total}`);
        },
      };
    },
  };
}

export const launches: Area = {
  name: "launches",
  unit: "thousands/s",
  peers: ["launches"],
  rows: [
    { ...launchRow(`a kernel, ${LAUNCHES} a batch`, byKernel, true), target: 0.7 },
    launchRow(`math.add, ${LAUNCHES} a batch`, () => (y, a) => void math.add(y, a, y), true),
    launchRow("a kernel, each its own submit", byKernel, false),
  ],
};

export const randomBatched: Area = {
  name: "random-batched",
  unit: random.unit,
  peers: random.peers,
  rows: random.rows.filter(({ name }) => /^philox (bits|uniform f32)$/.test(name)).map((row) => ({
    ...batched(row),
    name: `${row.name}, ${BATCH_RUNS} a batch`,
  })),
};
