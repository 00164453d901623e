import assert from "node:assert/strict";
import { createGenerator, createPhilox } from "../../mod.ts";
import { assertFits, drained, drawsOn } from "../support/fits.ts";
import { ofKind, openListening, testOnGpu } from "../support/gpus.ts";
import { hostWord } from "../support/philox.ts";
import { caseOf } from "./checks.ts";

testOnGpu("a bad parameter throws, and moves nothing", async (gpu) => {
  using rng = createPhilox(gpu);
  using three = gpu.alloc("f32", 3), words = gpu.alloc("u32", 8);
  const cases = [
    ["gamma", { shape: 0 }, /gamma's shape must be from 1e-30 to 1e\+30; got 0/],
    ["gamma", {}, /shape must be a number; got undefined/],
    ["gamma", { shape: 1, rate: 2 }, /cannot have "rate"/],
    ["gamma", { shape: three }, /gamma's shape.* 3/],
    ["gamma", { shape: words }, /must be an array of f32 or f64; got u32/],
    ["exponential", { scale: 1e39 }, /scale must be above 0 .*finite as an f32; got 1e\+39/],
    ["exponential", { scale: 1e-46 }, /scale must be above 0/],
    ["exponential", { type: "u32" }, /type of exponential/],
    ["beta", { a: 1, b: NaN }, /beta's b .*got NaN/],
    ["cauchy", { loc: Infinity }, /loc must be finite/],
    ["truncatedNormal", { min: 2, max: 2 }, /min must be below max.* 2 and 2/],
    ["truncatedNormal", { stddev: 0 }, /stddev must be above 0/],
    ["uniform", { min: 1 }, /min must be below max/],
    ["uniform", { min: 1, max: 1 + 1e-9 }, /as f32, they are 1 and 1/],
    ["uniform", { min: -3e38, max: 3e38 }, /by a finite amount/],
    ["uniform", { min: 1, max: 1 + 2 ** -23, interval: "()" }, /a value between them/],
    ["uniform", { interval: "[]" }, /interval must be one of/],
    ["bernoulli", { p: 1.5 }, /p must be from 0 to 1; got 1.5/],
    ["geometric", { p: 0 }, /p must be above 0/],
    ["binomial", { trials: 2.5, p: 0.5 }, /trials must be an integer/],
    ["poisson", { lambda: -1, exact: true }, /lambda must be 0 or more/],
    ["poisson", { lambda: 1, exact: 1 }, /exact must be one of/],
    ["integers", { min: 4, max: 4 }, /min must be below max; got 4 and 4/],
    ["integers", { max: 2 ** 31 + 1 }, /max .* to 2147483648, for the type i32/],
    ["integers", { min: -1, max: 3, type: "u32" }, /min .* from 0/],
    ["integers", { max: 2.5 }, /safe integer/],
    ["choice", { weights: [1, -1] }, /weights\[1\] must be 0 or more.*got -1/],
    ["choice", { weights: [0, 0] }, /must not all be 0/],
    ["choice", { weights: [] }, /from 1 to 16000000 values; got 0/],
    ["dirichlet", { alpha: [1, 0] }, /alpha\[1\] must be from/],
    ["multivariateNormal", { covariance: [[1, 2], [2, 1]] }, /positive semi-definite/],
    ["multivariateNormal", { covariance: [[-1]] }, /positive semi-definite/],
    [
      "multivariateNormal",
      { covariance: [1, 0.9, 0.9, 0.9, 1, -0.9, 0.9, -0.9, 1] },
      /semi-definite/,
    ],
    ["multivariateNormal", { covariance: [1, 1, 1, 1, 1, 0.9, 1, 0.9, 1] }, /semi-definite/],
    ["multivariateNormal", { covariance: [[1, 0.5], [0, 1]] }, /symmetric/],
    ["multivariateNormal", { covariance: [[1, 0], [0]] }, /square/],
    ["multivariateNormal", { mean: [0], covariance: [1, 0, 0, 1] }, /mean has 1 values/],
    ["permutation", {}, /at most 1 argument/],
  ];
  for (const [call, options, message] of cases) assert.throws(() => rng[call](8, options), message);
  assert.throws(() => rng.gamma(8, { shape: 1 }, 3), /at most 2 arguments/);
  assert.throws(() => rng.dirichlet(three, { alpha: [1, 1] }), /multiple of the 2 columns; got 3/);
  assert.throws(() => rng.permutation(2 ** 40), /Cannot allocate/);
  assert.equal((await drained(rng.gamma(0, { shape: 1 }))).length, 0);
  assert.equal((await rng.bits(words).read())[0], hostWord(0n, 0));
});

testOnGpu(
  "a gamma of small shape and huge scale overflows only where its value does",
  async (gpu) => {
    for (
      const [type, scale, round] of [["f32", 2 ** 127, Math.fround], ["f64", 2 ** 1023, Number]]
    ) {
      using plain = createPhilox(gpu), scaled = createPhilox(gpu);
      const units = await drained(plain.gamma(1000, { shape: 0.2, type }));
      const found = await drained(scaled.gamma(1000, { shape: 0.2, scale, type }));
      assert.deepEqual(found, units.map((x) => round(x * scale)));
    }
  },
);

testOnGpu("each element follows its own parameters", async (gpu) => {
  using rng = createPhilox(gpu, { seed: 2 });
  const pairs = [
    [Float64Array, caseOf("gamma", ":0.5"), caseOf("gamma", ":100")],
    [Float32Array, caseOf("weibull", ":0.2"), caseOf("weibull", ":500")],
    [Float32Array, caseOf("poisson", ":0.7"), caseOf("poisson", ":5000")],
    [Float64Array, caseOf("binomial", ":19,"), caseOf("binomial", '000,"p":0.3')],
    [
      Int32Array,
      { ...caseOf("integers", ":7"), options: { min: 0, max: 7 } },
      caseOf("integers", "-500"),
    ],
  ];
  for (const [Values, ...cases] of pairs) {
    const [{ call, options: { exact: _, ...first } }] = cases;
    const length = 2 * drawsOn(gpu, call === "poisson" || call === "binomial");
    const values = await drained(gpu.scope(() => {
      const options = Object.keys(first).map((name) => {
        const list = new (name === "trials" ? Uint32Array : Values)(length + 1);
        return [name, gpu.upload(list.map((_, k) => cases[1 - k % 2].options[name])).subarray(1)];
      });
      return rng[call](length, Object.fromEntries(options));
    }));
    cases.forEach((each, n) =>
      assertFits(values.filter((_, k) => k % 2 === n), each, "by an array")
    );
  }
});

testOnGpu("arrays place the very uniforms and normals that numbers do", async (gpu) => {
  for (const [call, name] of [["uniform", "max"], ["normal", "mean"], ["logNormal", "stddev"]]) {
    for (const type of ["f32", "f64"]) {
      using rng = createGenerator(gpu, "xorwow");
      const expected = await drained(rng[call](101, { [name]: 2, type }));
      rng.setSeed(0);
      using x = gpu.alloc(type, 101).fill(2);
      (await rng[call](x, { [name]: x }).read()).forEach((value, k) => {
        const tolerance = (type === "f32" ? 1e-5 : 1e-14) * Math.max(1, expected[k]);
        assert.ok(
          Math.abs(value - expected[k]) <= tolerance,
          `${call} ${type}: ${value}, ${expected[k]}`,
        );
      });
    }
  }
});

Deno.test("a bad value in an array fails the work, and is named", async () => {
  const [gpu] = await openListening();
  using _ = gpu;
  using rng = createPhilox(gpu);
  const floats = (...values) => gpu.upload(Float32Array.from(values));
  const cases = [
    ["gamma", { shape: floats(1, 2, -3) }, /gamma's shape must be from .* element 2 it is -3/],
    ["poisson", { lambda: floats(1, NaN, 3) }, /lambda .* element 1 it is NaN/],
    ["truncatedNormal", { min: floats(0, 5, 0), max: 5 }, /min must be below max; .* 1 it is 5/],
    ["integers", { min: gpu.upload(Int32Array.of(-9, -1, -4)), max: -1 }, /element 1 it is -1/],
    ["choice", { weights: floats(1, Infinity) }, /weights\[1\] .* got Infinity/],
    ["choice", { weights: floats(0, 0) }, /must not all be 0/],
  ];
  for (const [call, options, message] of cases) {
    await assert.rejects(drained(rng[call](3, options)), ofKind("validation", message));
  }
  assert.ok((await drained(rng.gamma(3, { shape: floats(1, 2, 3) }))).every((x) => x > 0));
});
