import { math } from "../../mod.ts";
import { applied, assertSameBits, bitsOf } from "../support/bits.ts";
import { MODES, sharedGpu, testInBothModes } from "../support/gpus.ts";
import {
  edgeTuples,
  hardSquares,
  hardTriples,
  joined,
  patterns,
  roughestHalves,
  tiedQuotients,
} from "./operands.ts";
import { ARITHMETIC, expected, RELATIONS } from "./reference.ts";

for (const type of ["f32", "f64"]) {
  const operands = joined([
    edgeTuples(type, 3),
    new Array(3).fill(hardSquares(type)),
    hardTriples(type, 300_000, 1),
    ...type === "f64" ? [roughestHalves(100_000, 5), tiedQuotients(50_000, 6)] : [],
    [2, 3, 4].map((seed) => patterns(type, 1_000_000, seed)),
  ]);

  for (const name of [...Object.keys({ ...ARITHMETIC, ...RELATIONS }), "fma"]) {
    Deno.test(`${type} ${name} is exact on edges, hard cases and a million patterns`, async () => {
      const inputs = operands.slice(0, { sqrt: 1, fma: 3 }[name] ?? 2);
      const wanted = expected(name, inputs);
      for (const [mode, without] of Object.entries(MODES)) {
        const actual = await applied(await sharedGpu(without), math[name], inputs);
        assertSameBits(actual, wanted, `${mode} ${name}`, inputs);
      }
    });
  }

  testInBothModes(`${type} neg and abs change only the sign bit`, async (gpu) => {
    const [x] = operands;
    const sign = type === "f32" ? 2 ** 31 : 2n ** 63n;
    const changed = (change) => new x.constructor(bitsOf(x).map(change).buffer);
    assertSameBits(await applied(gpu, math.neg, [x]), changed((bits) => bits ^ sign), "neg", [x]);
    assertSameBits(await applied(gpu, math.abs, [x]), changed((bits) => bits & ~sign), "abs", [x]);
  });
}
