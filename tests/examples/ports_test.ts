// Chromium runs these too.

import assert from "node:assert/strict";
import { ising } from "../../examples/cuda_port/ising.ts";
import { nBody } from "../../examples/cuda_port/n_body.ts";
import { photonsInSlab } from "../../examples/cuda_port/photons.ts";
import { transpose } from "../../examples/cuda_port/transpose.ts";
import { agrees } from "../../examples/support/findings.ts";
import { testOnGpu } from "../support/gpus.ts";

for (const example of [transpose, ising, photonsInSlab, nBody]) {
  testOnGpu(`the example ${example.name} agrees with its outside answer`, async (gpu) => {
    const findings = await example(gpu);
    assert.ok(findings.length > 0 && findings.every(agrees), JSON.stringify(findings));
  });
}
