// In a kernel the compiler sees constant arguments and the code around a call, and may fold both.

import { kernel, literal, math } from "../../mod.ts";
import { arityOf, FUNCTION_NAMES, routineOf } from "../../tools/accuracy/functions.ts";
import { applied, assertSameBits } from "../support/bits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { assertWithinBound, vectorsOf } from "./cases.ts";

const CONSTANT_CALLS = 8;

for (const name of FUNCTION_NAMES) {
  const routine = routineOf(name, "f32");

  testOnGpu(`${routine} meets its bound on constant arguments`, async (gpu) => {
    const vectors = vectorsOf(name, "f32");
    const { below } = seeded(5);
    // The vectors start with both zeros.
    const chosen = Array.from(
      { length: CONSTANT_CALLS },
      (_, k) => k < 2 ? k : below(vectors.expected.length),
    );
    const inputs = vectors.inputs.map((input) => chosen.map((at) => input[at]));
    const call = (k) => `${routine}(${inputs.map((input) => literal(input[k], "f32")).join(", ")})`;
    using run = await kernel(gpu, {
      buffers: { y: "f32" },
      body: chosen.map((_, k) => `y[${k}] = ${call(k)};`).join("\n"),
    });
    using y = gpu.alloc("f32", chosen.length);
    run.run(1, { y });
    const expected = chosen.map((at) => vectors.expected[at]);
    assertWithinBound(name, "f32", await y.read(), { inputs, expected });
  });

  testOnGpu(`${routine} gives the same bits between sums and products`, async (gpu) => {
    const { unit } = seeded(6);
    const reach = name.endsWith("inv") ? 0.25 : 2.5;
    const x = new Float32Array(2000).map(() => reach * unit());
    const second = arityOf(name) === 2 ? [2.5] : [];
    const call = (argument) => `${routine}(${[argument, ...second].join(", ")})`;
    using run = await kernel(gpu, {
      inputs: { x: "f32" },
      outputs: { sums: "f32", products: "f32" },
      body: `sums[i] = ${call("x[i] + 0.625")} - 1.0;  products[i] = ${call("x[i] * 3.0")} * 3.0;`,
    });
    using sums = gpu.alloc("f32", x.length);
    using products = gpu.alloc("f32", x.length);
    run.run(x.length, { x: gpu.upload(x), sums, products });

    const apart = async (before, after) =>
      (await applied(gpu, (array) => math[name](array, ...second), [x.map(before)])).map(after);
    assertSameBits(await sums.read(), await apart((v) => v + 0.625, (v) => v - 1), name, [x]);
    assertSameBits(await products.read(), await apart((v) => v * 3, (v) => v * 3), name, [x]);
  });
}
