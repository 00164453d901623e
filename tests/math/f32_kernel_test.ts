// In a kernel the compiler sees constant arguments and the code around a call, and may fold both.

import { kernel, literal } from "../../mod.ts";
import { resultsOf } from "../../tools/accuracy/trials.ts";
import { FUNCTION_NAMES, FUNCTIONS, routineOf, typesOf } from "../../tools/math/mod.ts";
import { assertSameBits } from "../support/bits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { assertWithinBound, vectorsOf } from "./cases.ts";

const CONSTANT_CALLS = 8;

// The long routines work in doubles, whatever their width.
for (const name of FUNCTION_NAMES.filter((name) => !FUNCTIONS[name].isLong)) {
  const routine = routineOf(name, "f32");
  const types = typesOf(name, "f32");

  testOnGpu(`${routine} meets its bound on constant arguments`, async (gpu) => {
    const vectors = vectorsOf(name, "f32");
    const { below } = seeded(5);
    // The vectors start with both zeros.
    const chosen = Array.from(
      { length: CONSTANT_CALLS },
      (_, k) => k < 2 ? k : below(vectors.inputs[0].length),
    );
    const choose = (column) => chosen.map((at) => column[at]);
    const inputs = vectors.inputs.map(choose);
    const call = (k) => `${routine}(${inputs.map((x, at) => literal(x[k], types.inputs[at]))})`;
    const [type] = types.results;
    using run = await kernel(gpu, {
      buffers: { y: type },
      body: chosen.map((_, k) =>
        `let both${k} = vec2<${type}>(${call(k)});
        y[${k}] = both${k}.x;  y[${CONSTANT_CALLS + k}] = both${k}.y;`
      ).join("\n"),
    });
    using y = gpu.alloc(type, 2 * CONSTANT_CALLS);
    run.run(1, { y });
    const found = [...await y.read()];
    const results = types.results.map(() => found.splice(0, CONSTANT_CALLS));
    const expected = vectors.expected.map(({ rounded, residual }) => (
      { rounded: choose(rounded), residual: choose(residual) }
    ));
    assertWithinBound(name, "f32", results, { inputs, expected });
  });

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
