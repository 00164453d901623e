import { kernel, literal } from "../../mod.ts";
import { routineOf, typesOf } from "../../tools/math/mod.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { assertWithinBound, vectorsOf } from "./cases.ts";

/** Registers a test of a function on `count` of its vectors, written as constants in a kernel. */
export function testOnConstants(name, type, count = 8) {
  const [routine, types] = [routineOf(name, type), typesOf(name, type)];
  testOnGpu(`${routine} meets its bound on constant arguments`, async (gpu) => {
    const vectors = vectorsOf(name, type);
    const { below } = seeded(5);
    // The vectors start with the special values, a zero first, and end with drawn ones.
    const total = vectors.inputs[0].length;
    const chosen = Array.from(
      { length: count },
      (_, k) => k < count / 4 ? k : total - 1 - below(100),
    );
    const choose = (column) => chosen.map((at) => column[at]);
    const inputs = vectors.inputs.map(choose);
    const call = (k) => `${routine}(${inputs.map((x, at) => literal(x[k], types.inputs[at]))})`;
    const parts = types.results.length > 1 ? [".x", ".y"] : [""];
    using run = await kernel(gpu, {
      buffers: { y: types.results[0] },
      body: chosen.map((_, k) =>
        `{ let r = ${call(k)}; ${
          parts.map((part, at) => `y[${at * count + k}] = r${part};`).join(" ")
        } }`
      ).join("\n"),
    });
    using y = gpu.alloc(types.results[0], parts.length * count);
    run.run(1, { y });
    const found = [...await y.read()];
    const expected = vectors.expected.map(({ rounded, residual }) => (
      { rounded: choose(rounded), residual: choose(residual) }
    ));
    assertWithinBound(name, type, parts.map(() => found.splice(0, count)), { inputs, expected });
  });
}
