// Runs inside Chromium: the same vector tests as in Deno, through the stand-ins of imports.json.

import { runTests as run } from "./runner.ts";
import { unread } from "./vectors.ts";
import "../../cast/vectors_test.ts";
import "../../math/vectors_f32_test.ts";
import "../../math/vectors_f64_test.ts";
import "../../random/device_vectors_test.ts";
import "../../random/host_vectors_test.ts";
import "../../random/mt19937_vectors_test.ts";
import "../../tile/vectors_test.ts";

/** The ties are for a reproducible Gpu. */
const isForAll = (path) => !path.startsWith("ties/");

export async function runTests(features, pattern) {
  return { ...await run(features, pattern), unread: [...unread].filter(isForAll) };
}
