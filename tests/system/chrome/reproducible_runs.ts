// Runs inside Chromium: the tests of a reproducible Gpu, through the stand-ins of imports.json.

import "../../reproducible/arithmetic_test.ts";
import "../../reproducible/digests_arrays_test.ts";
import "../../reproducible/digests_f32_test.ts";
import "../../reproducible/digests_f64_test.ts";
import "../../reproducible/digests_programs_test.ts";
import "../../reproducible/digests_random_test.ts";

export { runTests } from "./runner.ts";
