// In a kernel the compiler sees constant arguments and the code around a call, and may rewrite both.

import { kernel, literal, math } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { FUNCTION_NAMES, FUNCTIONS } from "../../tools/math/mod.ts";
import { withOneNan } from "../double/reference.ts";
import { applied, assertSameBits } from "../support/bits.ts";
import { sharedGpu, testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { testOnConstants } from "./constants.ts";

const CONSTANT = 0.7;

for (const name of ["exp", "log", "sin", "pow", "erfc"]) {
  testInBothModes(`d${name} gives the same bits on constants and when composed`, async (gpu) => {
    const { unit } = seeded(23);
    const x = new Float64Array(500).map(() => 3 * unit());
    const constant = literal(CONSTANT, "f64");
    const more = name === "pow" ? `, ${literal(300.5, "f64")}` : "";
    using run = await kernel(gpu, {
      inputs: { x: "f64" },
      outputs: { y: "f64" },
      body: `y[i] = dsub(d${name}(dmul(x[i], ${constant})${more}), d${name}(${constant}${more}));`,
    });
    using y = gpu.alloc("f64", x.length);
    run.run(x.length, { x: gpu.upload(x), y });

    const call = (array) => name === "pow" ? math.pow(array, 300.5) : math[name](array);
    const apart = await applied(gpu, call, [Float64Array.of(...x, 1).map((v) => v * CONSTANT)]);
    const wanted = x.map((_, k) => apart[k] - apart[x.length]);
    assertSameBits(withOneNan(await y.read()), wanted, name, [x]);
  });
}

// Only native doubles can be folded wrongly. Elsewhere the routines are integer code.
if (contextOf(await sharedGpu()).target.fusedF64) {
  for (const name of FUNCTION_NAMES) testOnConstants(name, "f64", FUNCTIONS[name].isLong ? 3 : 8);
}
