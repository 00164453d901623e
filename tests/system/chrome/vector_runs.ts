// Runs inside Chromium: the same vector tests as in Deno, through the stand-ins of imports.json.

import { openGpu } from "../../../mod.ts";
import { pageDevice, tests } from "./gpus.ts";
import { unread } from "./vectors.ts";
import "../../cast/vectors_test.ts";
import "../../math/vectors_f32_test.ts";
import "../../math/vectors_f64_test.ts";
import "../../random/device_vectors_test.ts";
import "../../random/host_vectors_test.ts";
import "../../random/mt19937_vectors_test.ts";
import "../../tile/vectors_test.ts";

/** Runs the tests whose names match `pattern` on a device with `features`. */
export async function runTests(features, pattern) {
  const device = await pageDevice(features);
  using gpu = await openGpu({ device });
  const chosen = tests.filter(({ name }) => name.match(pattern));
  const failures = [];
  for (const { name, test } of chosen) {
    try {
      await test(gpu);
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  return { count: chosen.length, subgroups: gpu.info.subgroups, failures, unread: [...unread] };
}
