// What WGSL specifies happens on every driver, or the code is refused.

import assert from "node:assert/strict";
import { kernel, link, LinkError } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { errorOf, OUT, outputOf, outputOfLinked, warningsOf } from "./running.ts";

testInBothModes("a var without a value starts at zero on each pass of its loop", async (gpu) => {
  const bodies = [
    "for (var m = 0; m < 12; m++) { var n: u32; n++; out[0] += n; }",
    "var m = 0; while (m < 12) { m++; if (i == 0u) { var a: array<double, 2>; a[1] += 1; out[0] += u32(a[1]); } }",
    "var m = 0; loop { continuing { var<function> v: vec2<u32>; v.y++; out[0] += v.y; m++; break if m == 12; } }",
    "for (var m = 0; m < 6; m++) { for (var n: u32; n < 2u; n++) { out[0]++; } }",
  ];
  for (const body of bodies) assert.deepEqual(await outputOf(gpu, "u32", 1, body), [12], body);
});

testInBothModes("a remainder has the sign of its dividend, however it is written", async (gpu) => {
  const edges = [0, -1, 1, -(2 ** 31), 2 ** 31 - 1, 33, -7, 768];
  const rest = (a, b) => a % b | 0;
  const forms = [
    ["r = a % b;", rest],
    ["r = a; r %= b;", rest],
    ["r = a % 8;", (a) => rest(a, 8)],
    ["r = -1000 % b;", (_, b) => rest(-1000, b)],
    ["r = (vec2(1, a) % vec2(3, b)).y;", rest],
    ["var v = vec3(a); v %= b; v[i % 3u] %= -5; r = v[i % 3u];", (a, b) => rest(rest(a, b), -5)],
    ["r = select(5, -5, a < 0) % 3;", (a) => a < 0 ? -2 : 2],
    ["r = i32(longlong(a) % longlong(b));", rest],
    ...gpu.info.int64 ? [["r = i32(i64(a) * 3 % i64(b));", (a, b) => rest(a * 3, b)]] : [],
  ];
  const body = `let edges = array(${edges}); let a = edges[i % 8]; let b = edges[i / 8]; var r = 0;
    ${forms.map(([text], k) => `${text} out[${64 * k} + i] = r;`).join("\n")}`;
  const found = await outputOf(gpu, "i32", 64 * forms.length, body, { count: 64 });
  forms.forEach(([text, expected], k) =>
    assert.deepEqual(
      found.slice(64 * k, 64 * k + 64),
      edges.flatMap((b) => edges.map((a) => expected(a, b))),
      text,
    )
  );

  // Software drivers get it right unaided, so the shader's text must show that none is left.
  const code = link(
    `${OUT} override size = 72; override part = size % 64;
    @compute @workgroup_size(size % 71) fn main() {
      const two = -7 % 5; let signed = i32(out[0]) - 9;
      out[0] = u32(-(signed % part) - two);
    }`,
    gpu,
  );
  assert.ok(!code.includes("signed %"), code);
  assert.deepEqual(await outputOfLinked(gpu, code, 1), [3]);
});

testInBothModes("long chains of branches take the right one", async (gpu) => {
  const valueOf = (k) => (k * k * 7 + 3) % 1001;
  const each = (count, text, between = " ") =>
    Array.from({ length: count }, (_, k) => text(k, `${valueOf(k)}u + out[i]`)).join(between);
  const chain = (statement) =>
    each(120, (k, value) => `if (i == ${k}u) { ${statement} ${value}; }`, " else ");
  const cases = (statement) => each(120, (k, value) => `case ${k}u: { ${statement} ${value}; }`);
  const programs = [
    ["", `${chain("out[i] =")} else { out[i] = 9u; }`],
    ["", `var r = 9u; ${chain("r =")} out[i] = r;`],
    ["", `switch i { default: { out[i] = 9u; break; } ${cases("out[i] =")} }`],
    [`fn f(i: u32) -> u32 { ${chain("return")} else { return 9u; } }`, "out[i] = f(i);"],
    [
      `fn f(i: u32) -> u32 { switch i { ${cases("return")} case 500u, default: { return 9u; } } }`,
      "out[i] = f(i);",
    ],
    [
      `fn f(i: u32) -> u32 { ${
        each(120, (k, value) => `if (i == ${k}u) { return ${value}; }`)
      } return 9u; }`,
      "out[i] = f(i);",
    ],
  ];
  const expected = Array.from({ length: 125 }, (_, k) => k < 120 ? valueOf(k) : 9);
  for (const [helpers, body] of programs) {
    assert.deepEqual(
      await outputOf(gpu, "u32", 125, body, { count: 125, helpers }),
      expected,
      (helpers + body).slice(0, 60),
    );
  }

  // These cannot be split, so they are right or refused.
  const interleaved = `fn f(i: u32) -> u32 { ${
    each(120, (k, value) => `let v${k} = ${value}; if (i == ${k}u) { return v${k}; }`)
  } return 9u; }`;
  const calling = each(120, (k, value) =>
    `fn g${k}(i: u32) -> u32 { var r = ${value}; if (i != ${k}u) { r = g${
      k + 1
    }(i); } return r; }`) +
    "fn g120(i: u32) -> u32 { return 9u; } fn f(i: u32) -> u32 { return g0(i); }";
  for (const helpers of [interleaved, calling]) {
    await outputOf(gpu, "u32", 125, "out[i] = f(i);", { count: 125, helpers }).then(
      (found) =>
        assert.deepEqual(found, expected),
      (error) =>
        assert.ok(error instanceof LinkError && /branches nest/.test(error.message), error.message),
    );
  }
});

testInBothModes("a struct inside another keeps the alignment that WGSL gives it", async (gpu) => {
  const source = `
    struct Inner { @align(32) x: u32 }
    struct Outer { a: u32, b: ulonglong, c: double, d: double2, e: u32, f: array<Inner, 1> }
    @group(0) @binding(0) var<storage, read_write> out: Outer;
    @compute @workgroup_size(1) fn main() {
      out.a = 1; out.b.lo = 2; out.c.bits.x = 3; out.d.x.bits.x = 4; out.e = 5; out.f[0].x = 6;
    }`;
  const words = await outputOfLinked(gpu, link(source, gpu), 24);
  assert.deepEqual([1, 2, 3, 4, 5, 6].map((word) => 4 * words.indexOf(word)), [
    0,
    8,
    16,
    32,
    48,
    64,
  ]);
});

testInBothModes("a tile is the thread's own, whatever index it is given", async (gpu) => {
  const expected = Array.from({ length: 512 }, (_, i) => 32 * (i & ~31) + 496);
  for (const tile of ["tile32(i)", "tile32(0)", "thread_block_tile_32(i + 7u)", "tile_of(i)"]) {
    const helpers = "fn tile_of(n: u32) -> thread_block_tile_32 { return tile32(n); }";
    const body = `out[i] = tile32_reduce_add_u32(${tile}, i);`;
    assert.deepEqual(
      await outputOf(gpu, "u32", 512, body, { count: 512, helpers }),
      expected,
      tile,
    );
  }
});

testInBothModes(
  "so it is in a caller's own pipeline, however that receives its index",
  async (gpu) => {
    const heads = [
      "fn main(@builtin(global_invocation_id) id: vec3u) { let i = id.x;",
      "fn main(@builtin(local_invocation_index) k: u32, @builtin(workgroup_id) id: vec3u) { let i = 16 * id.x + k;",
      "fn main(ids: Ids) { let i = ids.id.x;",
    ];
    const ids =
      "struct Ids { @builtin(local_invocation_index) k: u32, @builtin(global_invocation_id) id: vec3u }";
    for (const head of heads) {
      const source =
        `${OUT} ${ids} @compute @workgroup_size(16) ${head} out[i] = shfl(tile16(i), i, 1); }`;
      const found = await outputOfLinked(gpu, link(source, gpu, { workgroupSize: 16 }), 32, 2);
      assert.deepEqual(found, found.map((_, i) => (i & 16) + 1), head);
    }
  },
);

testInBothModes("a function may end in a loop that only return leaves", async (gpu) => {
  const helpers = "fn f(n: u32) -> u32 { var k = n; loop { k++; if (k > 3u) { return k; } } }";
  assert.deepEqual(await outputOf(gpu, "u32", 1, "out[0] = f(i);", { helpers }), [4]);
});

testInBothModes("link refuses a workgroup that its tiles have no room for", async (gpu) => {
  const source = "@compute @workgroup_size(128) fn main() { tile32_sync(tile32(0)); }";
  const error = await errorOf(() => link(source, gpu, { workgroupSize: 64 }));
  assert.ok(/column 10: this is 128 threads.*room for 64/.test(error.message), error.message);
});

testInBothModes("builtins on a bare f64 are right, or refused", async (gpu) => {
  const run = (text) =>
    outputOf(gpu, "f64", 1, `let x = f64(i) + 3.5lf; out[0] = double(${text});`);
  const hasBareDoubles = gpu.device.features.has("wgpu-shader-f64");
  const cases = [
    ["exp(x)", Math.exp(3.5)],
    ["pow(vec2(x), vec2(2.0lf)).y", 12.25],
    ["round(x)", 4],
    ["tanh(x)", Math.tanh(3.5)],
    ["atan2(x, 2.0lf)", Math.atan2(3.5, 2)],
    ["exp(1.0lf)", Math.E],
  ];
  for (const [text, expected] of hasBareDoubles ? cases : []) {
    const [found] = await run(text);
    assert.ok(Math.abs(found / expected - 1) < 2 ** -51, `${text} is ${found}`);
  }
  const error = await errorOf(() => run("f64(firstTrailingBit(u64(x)))"));
  assert.ok(error instanceof LinkError && /garbage/.test(error.message), error.message);
});

testInBothModes(
  "a local array that would stall the driver gets a warning or a refusal",
  async (gpu) => {
    const source = (words) =>
      `fn f(k: u32) -> f32 {\n  var a: array<f32, ${words}>; return a[k]; }`;
    const isSoftware = /llvmpipe|swiftshader/i.test(JSON.stringify(gpu.info));
    assert.deepEqual(await warningsOf(() => link(source(200), gpu)), []);
    const warnings = await warningsOf(() => link(source(1000), gpu));
    assert.deepEqual(
      warnings.map((text) => /line 2, column 35: .*1000 words.*in a buffer/.test(text)),
      isSoftware ? [true] : [],
    );
    const error = await errorOf(() =>
      kernel(gpu, { helpers: source(isSoftware ? 5000 : 1e6), body: "" })
    );
    assert.ok(
      error instanceof LinkError && error.line === 2 && /in a buffer/.test(error.message),
      error.message,
    );
  },
);
