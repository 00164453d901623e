import { type Gpu, type GpuArray, kernel, math } from "../../mod.ts";
import type { Area, Row } from "../row.ts";
import { random } from "./random.ts";

const LENGTH = 1024;
const LAUNCHES = 1000;
const FILLS = 8;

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

/** `row`, with several of its runs in a batch. */
function batched(row: Row): Row {
  return {
    ...row,
    name: `${row.name}, ${FILLS} a batch`,
    async prepare(gpu, bytes, cleanup) {
      const { amount, run, check } = await row.prepare(gpu, bytes, cleanup);
      const runAll = () => Array.from({ length: FILLS }, run);
      return { amount: FILLS * amount, run: () => void gpu.batch(runAll), check };
    },
  };
}

export const randomBatched: Area = {
  name: "random-batched",
  unit: random.unit,
  peers: random.peers,
  rows: random.rows.filter(({ name }) => /^philox (bits|uniform f32)$/.test(name)).map(batched),
};
