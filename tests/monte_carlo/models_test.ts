import assert from "node:assert/strict";
import { monteCarlo } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

testOnGpu("a body may return early, and its names never change the library's sums", async (gpu) => {
  using model = await monteCarlo(gpu, {
    params: { min: "f32" },
    outputs: { distance: "f32" },
    helpers: `fn dadd(x: f32) -> f32 { return x; }
      fn curand_init() {} const tile32 = 0; const float2double = 0;`,
    body: `let thread = path.lo;
      distance = min;
      if (thread % 2u == 0u) { return; }
      distance = dadd(3.0);
      return /* last */;`,
  });
  assert.equal((await model.run({ min: 1 }, { paths: 600 })).outputs.distance.mean, 2);
  using own = await monteCarlo(gpu, {
    outputs: { x: "f32" },
    helpers: "fn path() -> f32 { return 4.0; }",
    body: "x = path();",
  });
  const { outputs } = await own.run({}, { paths: 1 });
  assert.deepEqual(outputs.x, { mean: 4, variance: NaN, standardError: NaN });
});

testInBothModes("an output that is not finite rejects, naming its first path", async (gpu) => {
  using model = await monteCarlo(gpu, {
    params: { first: "u32", bad: "f32", wide: "f64" },
    outputs: { x: "f32", y: "f64" },
    body: "if (path.lo >= first) { x = bad; y = wide; }",
  });
  const run = (values, options) =>
    model.run({ first: 50001, bad: 0, wide: 0, ...values }, { paths: 1e5, ...options });
  await assert.rejects(run({ bad: NaN }), {
    name: "RangeError",
    message: /x is not on path 50001\./,
  });
  await assert.rejects(
    run({ wide: -Infinity }, { firstPath: 2 ** 40 }),
    /y is not on path 1099511677777\./,
  );
  await assert.rejects(run({ wide: 1e200 }), /below 2\^500 in size, but y/);
  assert.equal((await run({ bad: Infinity }, { paths: 50001 })).outputs.x.mean, 0);
});

testOnGpu("a faulty model is refused, with its place", async (gpu) => {
  const compile = (spec) => monteCarlo(gpu, { outputs: { x: "f32" }, body: "", ...spec });
  await assert.rejects(compile({ body: "x = 1.0;\n  x = nothing;" }), {
    kind: "compile",
    location: { part: "body", line: 2, column: 7 },
  });
  await assert.rejects(compile({ body: "\nlet x = 1.0;" }), /line 2, column 5: x is an output/);
  await assert.rejects(compile({ body: "var other: curandState;" }), /two random engines/);
  await assert.rejects(compile({ outputs: {} }), /from 1 to 32 outputs; got 0/);
  await assert.rejects(compile({ outputs: { x: "u32" } }), /"f32", "f64"; got "u32"/);
  await assert.rejects(compile({ outputs: { "x; y": "f32" } }), /a name is letters/);
  await assert.rejects(compile({ params: { state: "f32" } }), /already declared/);
  await assert.rejects(compile({ inputs: { a: "f32" } }), /cannot have "inputs"/);
});

testOnGpu("bad arguments throw at the call", async (gpu) => {
  const model = await monteCarlo(gpu, {
    params: { a: "f32" },
    outputs: { x: "f32" },
    body: "x = a;",
  });
  const cases = [
    [{ paths: 0 }, /paths must be an integer from 1/],
    [{ paths: 1.5 }, /got 1.5/],
    [{ paths: 2n ** 53n + 1n }, /got 9007199254740993/],
    [{ paths: undefined }, /paths must be a number/],
    [{ firstPath: 2 ** 53 - 9 }, /at most 2\^53/],
    [{ seed: 2 ** 60 }, /safe integer/],
    [{ shard: { index: 3, count: 3 } }, /shard.index .* from 0 to 2; got 3/],
    [{ targetError: { y: 1 } }, /cannot have "y"/],
    [{ targetError: { x: 0 } }, /above 0/],
    [{ targetError: 0.1 }, /must be an object/],
    [{ onProgress: true }, /must be a function/],
    [{ signal: new AbortController() }, /must be an AbortSignal/],
    [{ skip: {} }, /must be an estimate/],
    [{ path: 1 }, /cannot have "path"/],
  ];
  for (const [options, message] of cases) {
    assert.throws(() => model.run({ a: 1 }, { paths: 10, ...options }), message);
  }
  assert.throws(() => model.run({}, { paths: 10 }), /parameter a must be a number/);
  const onProgress = () => model[Symbol.dispose]();
  await assert.rejects(model.run({ a: 1 }, { paths: 2 ** 40, onProgress }), /disposed/);
  assert.throws(() => model.run({ a: 1 }, { paths: 10 }), /disposed/);
});
