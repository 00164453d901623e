import assert from "node:assert/strict";
import { link, LinkError } from "../../mod.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

const count = (text, part) => text.split(part).length - 1;

testOnGpu("the source comes first, then each routine that it needs, once", (gpu) => {
  const source = "fn f() -> ulonglong { return ull_mul(ull(umulhi(1u, 2u)), ull(3u)); }";
  const code = link(source, gpu);
  assert.ok(code.startsWith(source));
  assert.deepEqual(
    ["fn ull(", "fn lw_mul_wide(", "fn expf(", "@group"].map((part) => count(code, part)),
    [1, 1, 0, 0],
  );
});

testOnGpu("comments, members and longer words mention nothing", (gpu) => {
  const source =
    "// expf\r\n/* logf /* sinf */ cosf */ fn f(a: S) -> f32 { return a.expf + my_expf + expfé; }";
  assert.equal(link(source, gpu).trim(), source);
});

testInBothModes("linked source runs in a caller's own pipeline", async (gpu) => {
  const { device } = gpu;
  const code = link(
    `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
    fn lw_mul_wide(a: u32) -> u32 { return a + 1u; }
    const lw_own_lw_mul_wide = 2u;
    @compute @workgroup_size(1) fn main() {
      words[0] = umulhi(words[0], words[1]);
      words[1] = lw_mul_wide(lw_own_lw_mul_wide);
    }`,
    gpu,
    { workgroupSize: 1 },
  );
  using words = gpu.upload(Uint32Array.of(0xffffffff, 0xfffffffe));
  const pipeline = device.createComputePipeline({
    layout: "auto",
    compute: { module: device.createShaderModule({ code }) },
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const entries = [{ binding: 0, resource: { buffer: words.buffer } }];
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  assert.deepEqual([...await words.read()], [0xfffffffd, 3]);
});

testOnGpu("what would break the library or abort Deno is refused, with its place", (gpu) => {
  const inFunction = (statements) => `fn f() {\n${statements} }`;
  const refusals = [
    [
      "\n fn max(a: f32) -> f32 { return a; }",
      /line 2, column 5: "max" would replace a WGSL builtin/,
    ],
    ["var<private> step: f32;", /"step" would replace a WGSL builtin/],
    ["alias double = f32;", /"double" would replace a library type/],
    ["struct curandState { a: u32 }", /"curandState" would replace a library type/],
    ["const target = 1;", /"target" is a reserved word/],
    [
      inFunction("var a: curandState; var b: curandStateMRG32k3a_t;"),
      /column 28: curandState and curandStateMRG32k3a_t/,
    ],
    [inFunction("curand(&states[i]);"), /line 2, column 8: .*Copy it in and out/],
    [inFunction("g(1u, (&s.a));"), /pointer to a member/],
    [inFunction("g(&(*p).a);"), /pointer to a member/],
    [inFunction("g(&(a[0]));"), /pointer to a member/],
    [inFunction("let p = &a[0]; let q = p; { g(&*q); }"), /pointer to a member/],
    [inFunction("let n = countLeadingZeros(u64(x));"), /countLeadingZeros of a 64-bit/],
  ];
  for (const [source, message] of refusals) {
    assert.throws(
      () => link(source, gpu),
      (error) => error instanceof LinkError && message.test(error.message),
      source,
    );
  }
  const allowed = [
    "atomicAdd(&bins[i], 1u); g(&whole, a & b[0], c && d.e);",
    "let p = &a[0]; g(*p, (*p).x, p.x);",
    "{ let p = &a[0]; } { let p = &whole; g(p); }",
    "let max = 1; let n = countLeadingZeros(u32(u64(x)));",
  ];
  for (const statements of allowed) {
    assert.ok(link(inFunction(statements), gpu).includes(statements));
  }
});

testOnGpu("bad arguments are named", (gpu) => {
  assert.throws(() => link(7, gpu), /must be a string; got 7/);
  assert.throws(() => link("", {}), /openGpu/);
  assert.throws(() => link("", gpu, { workgroupSize: 0 }), /workgroupSize.*got 0/);
  assert.throws(() => link(" ".repeat(2 ** 21 + 1), gpu), /2097153 characters.*2097152/);
});
