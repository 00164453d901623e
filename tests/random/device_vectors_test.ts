import assert from "node:assert/strict";
import { checkDeviceRows, STATE_TYPES } from "../support/device_vectors.ts";
import { testInBothModes } from "../support/gpus.ts";
import { vectorLines } from "../support/vectors.ts";

// Between these rates cuRAND's Poisson is biased and ours is exact: poisson_test.ts covers them.
const isComparable = ({ lambda }) => !(lambda >= 64 && lambda <= 4000);

for (const generator of Object.keys(STATE_TYPES)) {
  testInBothModes(`${generator} in kernels gives cuRAND's recorded values`, async (gpu) => {
    const rows = vectorLines("curand_device.jsonl").map((line) => JSON.parse(line))
      .filter((row) => row.generator === generator && isComparable(row));
    assert.ok(rows.length >= 72);
    await checkDeviceRows(gpu, generator, rows);
  });
}
