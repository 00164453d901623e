import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { outputOf } from "./running.ts";

const helpers = `struct Inner { n: u32, list: array<u32, 3> }
  struct Outer { inner: array<Inner, 2> }
  var<private> own: Outer;
  var<private> calls: u32;
  var<workgroup> block: array<u32, 4>;
  fn next() -> u32 { calls++; return calls; }
  fn bump(p: ptr<function, u32>) -> u32 { *p += 1u; return *p; }
  fn bump_both(p: ptr<function, Inner>, k: u32) { _ = bump(&p.n); _ = bump(&(*p).list[k]); }
  fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { let t = *a; *a = *b; *b = t; }
  fn set_own(out: u32, p: ptr<storage, array<u32>, read_write>) { p[out] = arrayLength(p); }
  fn post(p: ptr<workgroup, array<u32, 4>>, k: u32) { p[k] = k + 5u; workgroupBarrier(); }`;

testInBothModes("a pointer to a member or an element may be an argument", async (gpu) => {
  const cases = [
    [
      "var a = array(1u, 5u); let p = &a[1]; for (var p = 0; p < 2; p++) {} _ = bump(p); out[0] = a[1];",
      [6, 0],
    ],
    [
      "var s: Outer; bump_both(&s.inner[1], 2u); out[0] = s.inner[1].n; out[1] = s.inner[1].list[2];",
      [1, 1],
    ],
    ["bump_both(&own.inner[i], 1u); out[0] = bump(&own.inner[0].list[1]);", [2, 0]],
    ["out[0] = 3u; swap(&out[0], &out[1]); _ = bump(&out[1]);", [0, 4]],
    ["var a = array(1u, 2u); swap(&a[0], &a[1]); out[0] = a[0]; out[1] = a[1];", [2, 1]],
    ["var a: array<u32, 4>; _ = bump(&a[next()]); out[0] = a[1]; out[1] = calls;", [1, 1]],
    [
      "var a: array<u32, 4>; var k = 2u; let p = &a[k + next()]; k = 0u; { let a = 9u; _ = bump(p); } out[0] = a[3]; out[1] = calls;",
      [1, 1],
    ],
    [
      "var s: Outer; let p = &s.inner[1]; let q = &p.list[next()]; _ = bump(&*q); *q += 1u; out[0] = s.inner[1].list[1];",
      [2, 0],
    ],
    ["var a = array(0u, 0u); while (i == 0u && bump(&a[1]) < 3u) { out[0]++; } out[1] = a[1];", [
      2,
      3,
    ]],
    ["var a = array(0u, 0u); for (let p = &a[1]; *p < 4u; _ = bump(p)) { out[0]++; }", [4, 0]],
    ["set_own(1u, &out);", [0, 2]],
  ];
  for (const [body, expected] of cases) {
    assert.deepEqual(await outputOf(gpu, "u32", 2, body, { helpers }), expected, body);
  }
});

testInBothModes("threads share what a pointer into workgroup memory points at", async (gpu) => {
  const body = "post(&block, i); out[i] = block[3u - i];";
  assert.deepEqual(await outputOf(gpu, "u32", 4, body, { helpers, count: 4, workgroupSize: 4 }), [
    8,
    7,
    6,
    5,
  ]);
});

testInBothModes("states in an array draw in place, as through a copy", async (gpu) => {
  const draws = async (body) => {
    using draw = await kernel(gpu, {
      outputs: { states: "curandStatePhilox4_32_10_t", out: "u32" },
      body,
    });
    using states = gpu.alloc("curandStatePhilox4_32_10_t", 5), out = gpu.alloc("u32", 5);
    draw.run(5, { states, out });
    return [...await out.read(), ...await states.read()];
  };
  assert.deepEqual(
    await draws(
      "curand_init(1234, i, 0, &states[i]); out[i] = curand(&states[i]) - curand(&states[i]);",
    ),
    await draws(`var s = states[i]; curand_init(ull(1234u), ull(i), ull(0u), &s);
      out[i] = curand(&s) - curand(&s); states[i] = s;`),
  );
});
