// In a kernel the compiler sees constant arguments and the code around a call, and may fold both.

import { kernel } from "../../mod.ts";
import { resultsOf } from "../../tools/accuracy/trials.ts";
import { FUNCTION_NAMES, FUNCTIONS, routineOf, typesOf } from "../../tools/math/mod.ts";
import { assertSameBits } from "../support/bits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { testOnConstants } from "./constants.ts";

// The long routines work in doubles, whatever their width.
for (const name of FUNCTION_NAMES.filter((name) => !FUNCTIONS[name].isLong)) {
  const routine = routineOf(name, "f32");
  const types = typesOf(name, "f32");

  // Each call costs compile time, so only the most used functions get eight.
  testOnConstants(name, "f32", FUNCTIONS[name].target ? 8 : 4);

  testOnGpu(`${routine} gives the same bits between sums and products`, async (gpu) => {
    const { unit } = seeded(6);
    const { domain: [low, high] = [0, Infinity] } = FUNCTIONS[name];
    const [start, reach] = [Math.max(low, 0), high <= 2 ? 0.25 : 2.5];
    const x = new Float32Array(2000).map(() => start + reach * unit());
    const more = types.inputs.slice(1).map((type) =>
      type === "i32" ? new Int32Array(x.length).fill(3) : x.map(() => 2.5)
    );
    const call = (argument) =>
      `vec2f(vec2(${routine}(${[argument, ...more.map(([value]) => value)]}))).x`;
    using run = await kernel(gpu, {
      inputs: { x: "f32" },
      outputs: { sums: "f32", products: "f32" },
      body: `sums[i] = ${call("x[i] + 0.625")} - 1.0;  products[i] = ${call("x[i] * 3.0")} * 3.0;`,
    });
    using sums = gpu.alloc("f32", x.length);
    using products = gpu.alloc("f32", x.length);
    run.run(x.length, { x: gpu.upload(x), sums, products });

    const apart = async (before, after) =>
      Float32Array.from((await resultsOf(gpu, name, [x.map(before), ...more]))[0], after);
    assertSameBits(await sums.read(), await apart((v) => v + 0.625, (v) => v - 1), name, [x]);
    assertSameBits(await products.read(), await apart((v) => v * 3, (v) => v * 3), name, [x]);
  });
}
