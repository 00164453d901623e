import assert from "node:assert/strict";
import { cast } from "../../mod.ts";
import { applied, assertSameBits, fromPatterns } from "../support/bits.ts";
import { testInBothModes } from "../support/gpus.ts";
import { vectorLines, vectorNames } from "../support/vectors.ts";

Deno.test("there are vectors for 74 conversions", () => {
  assert.equal(vectorNames("cast").length, 74);
});

for (const name of vectorNames("cast")) {
  testInBothModes(`${name} gives CUDA's bits`, async (gpu) => {
    const [header, ...lines] = vectorLines(`cast/${name}.txt`);
    const rows = lines.map((line) => line.split(" ").map((hex) => BigInt(`0x${hex}`)));
    const columns = header.match(/[fiu]\d\d/g)
      .map((type, k) => fromPatterns(type, rows.map((row) => row[k])));
    const wanted = columns.pop();
    assertSameBits(await applied(gpu, cast[name], columns), wanted, name, columns);
  });
}
