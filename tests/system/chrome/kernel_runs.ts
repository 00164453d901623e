// Runs inside Chromium: the tests of kernels in CUDA's shape, through the stand-ins of imports.json.

import "../../examples/ports_test.ts";
import "../../kernel/atomics_test.ts";
import "../../kernel/checked_test.ts";
import "../../kernel/grid_test.ts";
import "../../kernel/small_types_test.ts";
import "../../kernel/structs_test.ts";

export { runTests } from "./runner.ts";
