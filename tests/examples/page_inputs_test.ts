import assert from "node:assert/strict";
import { binsOf } from "../../examples/page/bins.ts";
import { jobOf, linkOf, planOf, USUAL } from "../../examples/page/job.ts";
import { seeded } from "../support/seeded.ts";

const planWith = (changes) => planOf({ ...USUAL, model: "", ...changes });
const valueOf = (value) => planWith({ parameters: [{ name: " a ", type: "f64", value }] }).values.a;

Deno.test("the page reads numbers as people type them, or says what is unclear", () => {
  assert.deepEqual([" 0.05 ", "5%", "5 %", ".05", "+5E-2"].map(valueOf), Array(5).fill(0.05));
  assert.equal(valueOf("\u22121"), -1);
  assert.throws(() => valueOf("1,000"), /a has a comma/);
  for (const typed of ["", "abc", "1e999", "0x10"]) {
    assert.throws(() => valueOf(typed), /a must be a number/);
  }
  for (const quantiles of ["0.5,0.999", "50 %; 99.9%", " 0.5 0.999, "]) {
    assert.deepEqual(planWith({ quantiles }).probabilities, [0.5, 0.999]);
  }
  assert.throws(() => planWith({ quantiles: "0,5" }), /write a fraction with a point/);
  assert.throws(() => planWith({ quantiles: "95" }), /from 0 to 1, or from 0% to 100%; got "95"/);
  const parameter = { name: "a", type: "f32", value: "1" };
  assert.throws(
    () => planWith({ parameters: [parameter, parameter] }),
    /Two parameters are called a/,
  );
});

Deno.test("any text survives a link", () => {
  const { below } = seeded(23);
  const text = () => String.fromCodePoint(...Array.from({ length: 40 }, () => 32 + below(300)));
  for (let round = 0; round < 50; round++) {
    const parameters = [{ name: text(), type: "f64", value: text() }];
    const job = {
      ...USUAL,
      model: `${text()}\n`,
      seed: text(),
      parameters,
      reproducible: round > 9,
    };
    assert.deepEqual(jobOf(linkOf(job)), job);
  }
});

Deno.test("evenly spread steps fill their bins evenly, and every sample is counted", () => {
  for (const [count, step] of [[1, 1], [2, 4], [7, 0.1], [100, 1], [250, 0.01], [1000, 3]]) {
    const { counts, outside } = binsOf(
      new Float32Array(20 * count).map((_, k) => 5 + k % count * step),
    );
    const filled = count === 1 ? counts.filter(Boolean) : counts;
    assert.deepEqual([...new Set(filled), outside], [20 * count / filled.length, 0], `${count}`);
  }
});
