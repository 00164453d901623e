import assert from "node:assert/strict";
import { kernel, monteCarlo } from "../../mod.ts";
import { STATE_TYPES } from "../support/device_vectors.ts";
import { assertCountsFit, assertFits, countsIn, drained, drawsOn } from "../support/fits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { caseOf } from "./checks.ts";

/** `each` values of `expression` from each of `threads` states. */
async function drawn(
  gpu,
  expression,
  { threads = 1024, each = 256, type = "f64", engine = "philox" } = {},
) {
  using draw = await kernel(gpu, {
    outputs: { out: type },
    body: `var state: ${STATE_TYPES[engine]};
      curand_init(7, i, 0, &state);
      for (var k = 0u; k < ${each}; k++) { out[i * ${each} + k] = ${expression}; }`,
  });
  const out = gpu.alloc(type, threads * each);
  draw.run(threads, { out });
  return drained(out);
}

const CALLS = [
  ["random_exponential(&state)", caseOf("exponential", "{}")],
  ["random_weibull(&state, 1.5, 3)", caseOf("weibull", "1.5")],
  ["random_pareto(&state, 3, 2)", caseOf("pareto", ":3,")],
  ...["laplace", "cauchy", "logistic", "gumbel"].map((name) => [
    `random_${name}(&state, -3, 50)`,
    caseOf(name, "50"),
  ]),
  ["random_gamma(&state, 0.5)", caseOf("gamma", "0.5")],
  ["random_chi_square(&state, 7)", caseOf("chiSquare", "7")],
  ["random_beta(&state, 2, 5)", caseOf("beta", ":5")],
  ["random_student_t(&state, 4)", caseOf("studentT", "4")],
  ["random_truncated_normal(&state, 9, 12)", caseOf("truncatedNormal", ":9")],
  ["f32(random_bernoulli(&state, 0.3))", caseOf("bernoulli", "0.3")],
  ["f32(random_geometric(&state, 0.3f))", caseOf("geometric", "0.3")],
  ["f32(random_poisson(&state, 33.3))", caseOf("poisson", "33.3")],
  ["f32(random_binomial(&state, 100, 0.3))", caseOf("binomial", ':100,"p":0.3')],
  ["f32(random_negative_binomial(&state, 3, 0.3))", caseOf("negativeBinomial", ":3,")],
  ["f32(random_below(&state, 7))", caseOf("integers", ":7")],
];

testOnGpu("each law fits in a kernel", async (gpu) => {
  for (const [call, law] of CALLS) {
    const threads = drawsOn(gpu, !law.isReal) / 256;
    assertFits(await drawn(gpu, call, { type: "f32", threads }), law, call);
  }
});

testOnGpu("a law takes any engine, and the width of its arguments or its place", async (gpu) => {
  const gamma = caseOf("gamma", "2.5");
  const cases = [
    ["xorwow", "random_gamma(&state, 2.5)", true],
    ["mrg32k3a", "double(random_gamma(&state, 2.5f, 1))", false],
    ["philox", "0.5 * random_gamma(&state, double(2.5), 2)", true],
  ];
  for (const [engine, call, isDouble] of cases) {
    const values = await drawn(gpu, call, {
      engine,
      threads: 256,
      each: drawsOn(gpu, isDouble) / 256,
    });
    assertFits(values, gamma, call);
    assert.equal(values.some((x) => x !== Math.fround(x)), isDouble, call);
  }
  const longs = await drawn(gpu, "random_below(&state, 0x6000000000000000)", {
    type: "u64",
    each: 32,
  });
  assertCountsFit(countsIn(longs.map((x) => x % 3n), [0, 1]), [1 / 3, 1 / 3, 1 / 3], "longs");
});

testOnGpu("random_poisson has its skew at 5000", async (gpu) => {
  const counts = await drawn(gpu, "random_poisson(&state, 5000)", {
    type: "u32",
    threads: 2 ** 13,
  });
  const moment = (power) => counts.reduce((sum, k) => sum + (k - 5000) ** power, 0) / counts.length;
  const skew = (moment(3) - 3 * moment(1) * moment(2)) / 5000 ** 1.5;
  // A rounded normal's 0 is eight standard errors away.
  assert.ok(
    Math.abs(skew - 5000 ** -0.5) < 4 * Math.sqrt(6 / counts.length),
    `the skew is ${skew}`,
  );
});

testOnGpu("random_poisson sees rare events, where curand_poisson sees none", async (gpu) => {
  // Only a state's next words decide, so these are set to sweep the top 2^-22 of the uniform evenly.
  // 2^28 draws would put 64 there, and 13.4 of them are within 5e-8 of the end.
  using draw = await kernel(gpu, {
    outputs: { exact: "u32", released: "u32" },
    body: `var state: curandStatePhilox4_32_10_t;
      state.words = vec4u(0xffffffffu, ~(16u * i + 8u), 0u, 0u);
      state.waiting = 3u;
      var twin = state;
      twin.words.x = state.words.y;
      exact[i] = random_poisson(&state, 5e-8);
      released[i] = curand_poisson(&twin, 5e-8);`,
  });
  using exact = gpu.alloc("u32", 64), released = gpu.alloc("u32", 64);
  draw.run(64, { exact, released });
  const total = async (counts) => (await counts.read()).reduce((sum, count) => sum + count);
  assert.deepEqual([await total(exact), await total(released)], [13, 0]);
});

testOnGpu("a bad parameter gives NaN or 0, and a stuck state still ends", async (gpu) => {
  using draw = await kernel(gpu, {
    inputs: { bad: "f32" },
    outputs: { reals: "vec4f", counts: "vec4u", moved: "u32" },
    body: `var state: curandStateMRG32k3a_t;
      curand_init(1, 0, 0, &state);
      var twin = state;
      let x = bad[i];
      reals[i] = vec4f(random_gamma(&state, x), random_beta(&state, 1, x),
        random_truncated_normal(&state, x, x), random_exponential(&state, x));
      counts[i] = vec4u(random_poisson(&state, x), random_binomial(&state, 9, x),
        random_geometric(&state, x), random_below(&state, 0u));
      moved[i] = curand(&state) - curand(&twin);
      var stuck: curandStateMRG32k3a_t;
      if (random_gamma(&stuck, 1) < 0) { moved[i] = 1; }
      for (var rate = 5u; rate < 4000u; rate *= 100u) {
        if (curand_poisson(&stuck, double(rate)) == 0u) { moved[i] = 1; }
      }`,
  });
  using bad = gpu.upload(Float32Array.of(-1, NaN, Infinity, -Infinity));
  using reals = gpu.alloc("f32", 16), counts = gpu.alloc("u32", 16), moved = gpu.alloc("u32", 4);
  draw.run(4, { bad, reals, counts, moved });
  assert.deepEqual([...await reals.read()], Array(16).fill(NaN));
  assert.deepEqual([...await counts.read(), ...await moved.read()], Array(20).fill(0));
});

testOnGpu("a model can draw from a law, and a user's own name wins", async (gpu) => {
  using model = await monteCarlo(gpu, {
    outputs: { library: "f32", own: "f32" },
    helpers: "fn random_beta(x: f32) -> f32 { return x; }",
    body: "library = random_gamma(&state, 3); own = random_beta(2);",
  });
  const { library, own } = (await model.run({}, { paths: 2 ** 14, seed: 1 })).outputs;
  assert.ok(Math.abs(library.mean - 3) < 4.5 * library.standardError);
  assert.equal(own.mean, 2);
});

testOnGpu("a draw with only literals is made wherever it stands", async (gpu) => {
  using draw = await kernel(gpu, {
    outputs: { missed: "u32" },
    body: `var state: curandStatePhilox4_32_10_t;
      var twin = state;
      random_exponential(&state);
      _ = random_laplace(&state);
      let kept = random_pareto(&state, 3);
      let parts = vec2(sqrt(random_exponential(&state)), kept) * 2;
      if (u32(random_gumbel(&state)) < 99 && parts.y >= 2) { skipahead(5, &twin); }
      missed[i] = curand(&state) - curand(&twin);`,
  });
  using missed = gpu.alloc("u32", 1).fill(1);
  draw.run(1, { missed });
  assert.deepEqual([...await missed.read()], [0]);
});

testOnGpu("a misused law is refused with its remedy", async (gpu) => {
  const philox = "var s: curandStatePhilox4_32_10_t;";
  const cases = [
    [`${philox} _ = random_beta(&s, 1f, double(2));`, /cannot mix/],
    [`${philox} _ = random_beta(&s, 1);`, /write random_beta\(state, a, b\)/],
    [`${philox} _ = random_gamma(&s, i);`, /f32\(i\)/],
    [`${philox} _ = random_below(&s);`, /write random_below\(state, n\)/],
    [`${philox} _ = curand_discrete(&s, 4);`, /listed in tables/],
    ["var s = 1u; _ = random_gamma(&s, 2);", /needs a state/],
    ["var s: curandStateSobol32_t; _ = random_gamma(&s, 2);", /needs a pseudo-random state/],
  ];
  for (const [body, message] of cases) {
    await assert.rejects(kernel(gpu, { outputs: { y: "f32" }, body }), message);
  }
});
