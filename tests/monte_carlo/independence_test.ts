// A path's value depends on its number alone, and a job's fingerprint on all that it reads.

import assert from "node:assert/strict";
import { LinkError, mergeEstimates, monteCarlo } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

async function meanOf(gpu, spec, values = {}) {
  using model = await monteCarlo(gpu, { outputs: { z: "f32" }, ...spec });
  return (await model.run(values, { paths: 4096 })).outputs.z.mean;
}

testInBothModes(
  "every variable starts afresh on each path, and on each pass of a loop",
  async (gpu) => {
    const cases = [
      ["", "for (var m = 0; m < 12; m++) { var loss: f32; loss += 1.0; z += loss; }", 12],
      ["var<private> total: f32;", "total += 1.0; z = total;", 1],
      ["var<private> total = 2.5; fn add() { total += 1.0; }", "add(); z = total; return;", 3.5],
      ["var<private> d: double = 1.0 / 4.0;", "d *= 2; z = f32(d);", 0.5],
      [
        "struct S { a: array<u32, 2> } var<private> s: S;",
        "s.a[path.lo % 2u]++; z = f32(s.a[0] + s.a[1]);",
        1,
      ],
    ];
    for (const [helpers, body, mean] of cases) {
      assert.equal(
        await meanOf(gpu, { helpers, body }),
        mean,
        body,
      );
    }
    const hidden = {
      params: { n: "f32" },
      helpers: "var<private> n: f32; fn next() -> f32 { n += 1.0; return n; }",
    };
    assert.equal(await meanOf(gpu, { ...hidden, body: "z = n + next();" }, { n: 10 }), 11);
  },
);

testOnGpu("what would hide an output, or share memory between paths, is refused", async (gpu) => {
  const cases = [
    ["", "var<function> z = 5.0;", 15],
    ["", "{ const z = 5.0; }", 9],
    ["", "for (var z = 0; z < 2; z++) {}", 10],
    ["var<workgroup> sum: f32;", "sum += 1.0; z = sum;", 1],
  ];
  for (const [helpers, body, column] of cases) {
    await assert.rejects(
      meanOf(gpu, { helpers, body }),
      (error) => error instanceof LinkError && error.column === column,
      body,
    );
  }
});

testOnGpu("helpers see parameters, and a model's own path is kept", async (gpu) => {
  const spec = {
    params: { k: "f64", exp: "f32" },
    helpers: "fn f() -> f32 { return f32(k * 2) + exp + exp(0.0); }",
  };
  assert.equal(await meanOf(gpu, { ...spec, body: "z = f();" }, { k: 1.5, exp: 4 }), 8);
  assert.equal(
    await meanOf(gpu, { helpers: "fn path() -> f32 { return 2.0; }", body: "z = path();" }),
    2,
  );
  assert.equal(await meanOf(gpu, { body: "z = f32(path % 2);" }), 0.5);
});

/** Whether shards that ran on different contents of `w` merge. */
async function mergesAcrossContents(gpu, helpers, body, type = "f32") {
  using model = await monteCarlo(gpu, {
    buffers: { w: type },
    outputs: { x: "f32" },
    helpers,
    body,
  });
  const shards = await Promise.all([1, 100].map((value, index) => {
    const w = gpu.upload(type === "f32" ? Float32Array.of(value) : Uint32Array.of(value));
    return model.run({ w }, { paths: 1, firstPath: index });
  }));
  try {
    return mergeEstimates(shards).paths === 2;
  } catch (error) {
    assert.match(error.message, /fingerprint|another|different/);
    return false;
  }
}

testOnGpu("a buffer counts by its contents unless the model really writes it", async (gpu) => {
  const reading = [
    ["", "x = w[0];"],
    ["", "let p = &w[0]; x = *p;"],
    ["fn f() -> f32 { var w = 1.0; w = 2.0; return w; }", "x = w[0] * f();"],
    ["fn f(p: ptr<function, f32>) -> f32 { return *p; }", "x = f(&w[0]);"],
    ["fn unused() { w[0] = 1.0; }", "x = w[0] + f32(arrayLength(&w));"],
    ["", "x = f32(atomicLoad(&w[0]));", "atomic<u32>"],
  ];
  const writing = [
    ["", "w[0] = 1.0;"],
    ["", "(w[0]) += 1.0;"],
    ["", "let p = &w; let q = &p[0]; *q = 1.0;"],
    [
      "fn g(p: ptr<function, f32>) { *p = 1.0; } fn f(p: ptr<function, f32>) { g(p); }",
      "f(&w[0]);",
    ],
    ["fn f() { atomicAdd(&w[0], 1u); }", "f();", "atomic<u32>"],
  ];
  for (const model of reading) {
    assert.equal(await mergesAcrossContents(gpu, ...model), false, model[1]);
  }
  for (const model of writing) {
    assert.equal(await mergesAcrossContents(gpu, ...model), true, model[1]);
  }
});

testOnGpu("estimates that release 0.1 saved resume, however it read the model", async (gpu) => {
  const saved = JSON.parse(
    Deno.readTextFileSync(new URL("../fixtures/estimates_format_1_texts.json", import.meta.url)),
  );
  using w = gpu.upload(Float32Array.of(3));
  for (const { model: spec, estimate } of saved) {
    using model = await monteCarlo(gpu, spec);
    const rest = await model.run({ w }, { paths: 10, seed: 7, skip: estimate });
    // x is three times the path's number.
    assert.equal(mergeEstimates([estimate, rest]).outputs.x.mean, 13.5, spec.body);
    await assert.rejects(
      model.run({ w }, { paths: 10, seed: 8, skip: estimate }),
      /estimate to skip/,
    );
  }
});

testOnGpu("estimates made with and without contract do not merge", async (gpu) => {
  const [plain, fused] = await Promise.all([false, true].map(async (contract) => {
    using model = await monteCarlo(gpu, { outputs: { z: "f64" }, body: "z = 0.5;", contract });
    return await model.run({}, { paths: 1 });
  }));
  assert.notEqual(plain.fingerprint, fused.fingerprint);
});
