import { openGpu } from "../../../mod.ts";
import { pageDevice, tests } from "./gpus.ts";

/** Runs the tests whose names match `pattern` on a device with `features`. */
export async function runTests(features, pattern, options = {}) {
  const device = await pageDevice(features);
  using gpu = await openGpu({ device, ...options });
  const chosen = tests.filter(({ name }) => name.match(pattern));
  const failures = [];
  for (const { name, test } of chosen) {
    try {
      await test(gpu);
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  return { count: chosen.length, subgroups: gpu.info.subgroups, failures };
}
