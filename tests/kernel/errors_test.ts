import assert from "node:assert/strict";
import { GpuError, kernel, LinkError, openGpu } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";

testOnGpu("a compile error gives the line and column in the user's own text", async (gpu) => {
  const cases = [
    [{ body: "\r\nlet é = 1u;\r\n\tout[i] = missing;" }, "body", 3, 11, /missing/],
    [
      { helpers: "\nfn f() -> u32 { return nope; }", body: "out[i] = f();" },
      "helpers",
      2,
      24,
      /nope/,
    ],
    [
      { helpers: "const a = 1;\n", body: "let x = 1u;\nlet é = 2.0f; let y = x + é;" },
      "body",
      2,
      23,
      /u32.*f32/s,
    ],
    [{ body: "\n  out[i] = umulhi(1.0f, 2u);" }, "body", 2, 12, /Argument 0/],
    [{ body: "out[i] = 1u\n" }, "body", 1, 12, /expected `;`/],
    [{ body: "out[i] = (1u;" }, "body", 1, 10, /never closed/],
    [{ body: "} fn escape() {" }, "body", 1, 1, /closes nothing/],
    [{ body: "\n/* open" }, "body", 2, 1, /comment is never closed/],
  ];
  for (const [code, part, line, column, message] of cases) {
    await assert.rejects(kernel(gpu, { outputs: { out: "u32" }, ...code }), (error) => {
      assert.ok(error instanceof GpuError && error.kind === "compile");
      assert.deepEqual(error.location, { part, line, column }, error.message);
      assert.match(error.message, message);
      return error.message.includes(`${part}, line ${line}, column ${column}`);
    });
  }
  await gpu.done();
});

testOnGpu("a refusal is a LinkError with the place in the user's own text", async (gpu) => {
  const spec = { inputs: { states: "curandState" }, body: "\n  _ = curand(&states[i]);" };
  await assert.rejects(kernel(gpu, spec), (error) => {
    assert.deepEqual([error instanceof LinkError, error.line, error.column], [true, 2, 14]);
    return /body, line 2.*read-only/.test(error.message);
  });
});

testOnGpu("bad names and types are refused before they reach WGSL", async (gpu) => {
  const refusals = [
    [{ inputs: { from: "f32" } }, /"from".*reserved word/],
    [{ params: { target: "f32" } }, /"target".*reserved word/],
    [{ outputs: { step: "f32" } }, /"step".*builtin/],
    [{ params: { double: "f32" } }, /"double".*library type/],
    [{ params: { "a: f32) {} fn b(c": "f32" } }, /letters, digits and _/],
    [{ params: { i: "u32" } }, /"i".*already declared/],
    [{ inputs: { x: "f32" }, params: { x: "f32" } }, /"x".*already declared by inputs/],
    [{ inputs: { x: "f8" } }, /inputs\.x.*got "f8"/],
    [{ outputs: { x: "atomic<u32>" } }, /outputs\.x/],
    [{ workgroupSize: 1.5 }, /workgroupSize.*1\.5/],
    [{ input: {} }, /cannot have "input"/],
    [{ body: undefined }, /body must be WGSL text/],
    [
      { inputs: Object.fromEntries([...Array(5000).keys()].map((n) => [`a${n}`, "f32"])) },
      /5000 arrays/,
    ],
  ];
  for (const [spec, message] of refusals) {
    await assert.rejects(kernel(gpu, { body: "", ...spec }), message);
  }
});

testOnGpu("a bad run names its argument, and writes nothing", async (gpu) => {
  const fill = await kernel(gpu, {
    inputs: { pairs: "double2" },
    outputs: { a: "u32", b: "u32" },
    params: { n: "u32" },
    body: "a[i] = n; b[i] = n;",
  });
  using a = gpu.alloc("u32", 4), b = gpu.alloc("u32", 4), pairs = gpu.alloc("f64", 8);
  const run = (count, changes) => () => fill.run(count, { pairs, a, b, n: 1, ...changes });
  assert.throws(run(5), /pairs has 4 elements.*5/);
  assert.throws(run(-1), /count.*got -1/);
  assert.throws(run(1, { pairs: pairs.subarray(1) }), /even; got 7/);
  assert.throws(run(4, { b: pairs }), /array b must be an array of u32; got f64/);
  assert.throws(run(4, { b: undefined }), /array b must be a GpuArray/);
  assert.throws(run(2, { b: a.subarray(1) }), /a and b overlap/);
  assert.throws(run(4, { n: -1 }), /parameter n.*got -1/);
  assert.throws(run(4, { m: 1 }), /cannot have "m"/);
  fill[Symbol.dispose]();
  assert.throws(run(4), /disposed/);
  assert.deepEqual([...await a.read()], [0, 0, 0, 0]);
});

Deno.test("a long loop gives the right answer or an error, never a wrong one", async () => {
  using gpu = await openGpu({ onError: () => {} });
  using iterate = await kernel(gpu, {
    outputs: { out: "u32" },
    params: { steps: "u32" },
    body: `var x = 1u;
      for (var n = 0u; n < steps; n++) { x = x * x + n; }
      out[i] = x;
      return;`,
  });
  using out = gpu.alloc("u32", 1);
  for (const steps of [200000, 65535, 60000]) {
    let expected = 1;
    for (let n = 0; n < steps; n++) expected = (Math.imul(expected, expected) + n) >>> 0;
    iterate.run(1, { out, steps });
    await out.read().then(
      ([value]) => assert.equal(value, expected),
      (error) => assert.ok(error.kind === "loop" && steps > 60000, String(error)),
    );
  }
});
