// Runs inside Chromium: the language's tests, through the stand-ins of imports.json.

import "../../lang/faults_test.ts";
import "../../lang/mistakes_test.ts";
import "../../lang/notation_test.ts";
import "../../lang/pointers_test.ts";
import "../../lang/property_test.ts";
import "../../lang/render_test.ts";
import "../../lang/uniformity_test.ts";

export { runTests } from "./runner.ts";
