// In Chromium, this file also shows that our verdict on each program is Chrome's own.

import assert from "node:assert/strict";
import { kernel, LinkError } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { errorOf, outputOf, warningsOf } from "./running.ts";

const IS_CHROME = "window" in globalThis && "document" in globalThis;

const helpers = `var<workgroup> flag: u32; var<private> own: u32;
  fn when(holds: bool) { if (holds) { WAIT; } }
  fn same(x: u32) -> u32 { return x; }
  fn constant(x: u32) -> u32 { return 1u; }
  fn put(p: ptr<function, u32>, x: u32) { *p = x; }
  fn reads(p: ptr<function, u32>) -> u32 { return *p; }
  fn of_param() -> u32 { return n; }`;

const UNIFORM = [
  "WAIT;",
  "if (n > 1u) { WAIT; }",
  "if (i > 1u) { out[i] = 1u; } WAIT;",
  "if (n > 1u) { return; } WAIT;",
  "for (var k = 0u; k < n; k++) { if (i > k) { out[i]++; } WAIT; }",
  "for (var k = 0u; k < i; k++) { if (k == 3u) { break; } } WAIT;",
  "var x = i; x = n; if (x > 1u) { WAIT; }",
  "if (table[n] > 1u && arrayLength(&out) > of_param()) { WAIT; }",
  "when(same(n) > constant(i));",
  "var x = i; put(&x, 2u); if (reads(&x) > 1u) { WAIT; }",
  "if (workgroupUniformLoad(&flag) > 0u) { WAIT; }",
  "switch i { case 0u: { break; } default: { out[i] = 2u; } } WAIT;",
  "let b = i > 1u && n > 1u; WAIT;",
  "for (var k: ulonglong = 0; k < n; k++) { WAIT; }",
  "var x = 0u; loop { if (x > 2u) { WAIT; } x = i; break; }",
];

const DIVERGENT = [
  "if (local_index < 8u) { WAIT; }",
  "if (i > 1u) { return; } WAIT;",
  "for (var k = 0u; k < i; k++) { WAIT; }",
  "for (var k = 0u; k < n; k++) { WAIT; if (k == i) { break; } }",
  "for (var k = 0u; k < n; k++) { if (k == i) { continue; } WAIT; }",
  "var x = 0u; for (var k = 0u; k < n; k++) { if (x > 0u) { WAIT; } x = i; }",
  "var x = 0u; if (i > 1u) { x = 1u; } if (x > 0u) { WAIT; }",
  "var a = array(i, 0u); a[0] = 0u; if (a[0] > 0u) { WAIT; }",
  "if (out[0] > 0u) { WAIT; }",
  "if (own + flag > 0u) { WAIT; }",
  "if (table[i] > 0u) { WAIT; }",
  "when(same(i) > 1u);",
  "var x = 0u; let p = &x; put(p, i); when(reads(p) > 1u);",
  "switch i { case 0u: { WAIT; } default: {} }",
  "while (double(i) < 0.5) { WAIT; return; }",
];

function compile(gpu, body, wait) {
  const spec = { inputs: { table: "u32" }, buffers: { out: "u32" }, params: { n: "u32" } };
  return kernel(gpu, {
    ...spec,
    helpers: helpers.replace("WAIT", wait),
    body: body.replace("WAIT", wait),
  });
}

const placeOfWait = (body) =>
  body.includes("WAIT")
    ? `body, line 1, column ${body.indexOf("WAIT") + 1}:`
    : "helpers, line 2, column 39:";

testInBothModes("code that Chrome accepts gets no warning", async (gpu) => {
  for (const body of UNIFORM) {
    for (const wait of ["workgroupBarrier()", "sync(tile4(0))"]) {
      assert.deepEqual(await warningsOf(() => compile(gpu, body, wait)), [], body);
    }
  }
});

testInBothModes("a barrier that Chrome refuses gets one warning elsewhere", async (gpu) => {
  for (const body of DIVERGENT) {
    const work = () => compile(gpu, body, "workgroupBarrier()");
    const said = IS_CHROME ? [(await errorOf(work)).message] : await warningsOf(work);
    assert.deepEqual(said.map((text) => text.includes(`${placeOfWait(body)} all threads must`)), [
      true,
    ], body);
  }
});

testInBothModes("a routine with a barrier is refused where threads may differ", async (gpu) => {
  for (const body of DIVERGENT) {
    const error = await errorOf(() => compile(gpu, body, "sync(tile4(0))"));
    assert.ok(
      error instanceof LinkError && error.message.includes(placeOfWait(body)),
      `${body}: ${error.message}`,
    );
  }
});

testInBothModes("a tile call under a condition is right, or refused at its line", async (gpu) => {
  const body = "let t = tile4(local_index);\nif (local_index < 8u) { out[i] = reduce_add(t, i); }";
  const run = () => outputOf(gpu, "u32", 12, body, { count: 12 });
  if (gpu.info.subgroups && !IS_CHROME) {
    const warnings = await warningsOf(async () =>
      assert.deepEqual(await run(), [6, 6, 6, 6, 22, 22, 22, 22, 0, 0, 0, 0])
    );
    assert.equal(warnings.length, 1);
  } else assert.ok(/body, line 2, column 34: all threads/.test((await errorOf(run)).message));
});
