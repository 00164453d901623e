// Every row of the table as a `Deno.bench` case. Each time includes one wait for the GPU, which
// costs about 11 ms in Deno, so an iteration is a batch of runs.

import { benchBytes, gpuFor } from "./measure.ts";
import type { Workload } from "./row.ts";
import { areas } from "./rows/mod.ts";

const RUNS = 32;

let current: { row: unknown; workload: Workload; cleanup: DisposableStack } | undefined;

for (const area of areas) {
  for (const row of area.rows) {
    Deno.bench(
      { name: `${row.name} x${RUNS}`, group: area.name, n: 3, warmup: 1 },
      async (clock) => {
        const gpu = await gpuFor(row);
        if (current?.row !== row) {
          current?.cleanup.dispose();
          const cleanup = new DisposableStack();
          current = { row, cleanup, workload: await row.prepare(gpu, benchBytes(gpu), cleanup) };
          await current.workload.run();
          await current.workload.check();
        }
        const { workload } = current;
        clock.start();
        await Promise.all(Array.from({ length: RUNS }, () => workload.run()));
        await gpu.done();
        clock.end();
      },
    );
  }
}
