// Only hardware gets unrolled loops, so these lower for it on whatever adapter there is.

import assert from "node:assert/strict";
import { contextOf } from "../../src/gpu/gpu.ts";
import { Program } from "../../src/lang/program.ts";
import { Source } from "../../src/lang/source.ts";
import { testOnGpu } from "../support/gpus.ts";
import { OUT, outputOfLinked } from "./running.ts";

const STEP = "h = (h * 31 + k) % 1009;";

const OVER_LOCAL = `var w = array(n, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8);
  for (var k = 1; k < 12; k++) { w[k] += w[k - 1]; h += w[k] + 9; ${STEP} if (h == 7) { return k; } }`;

/** Each is WGSL and JavaScript at once, but for its types. `n` is from -3 to 36. */
const LOOPS = [
  `for (var k = 0; k < n; k++) { ${STEP} }`,
  `for (var k = 5; (k < n + 2); k += 1) { var t: i32; t += k; h += t; ${STEP} }`,
  `for (var k = 0; k < 19; k++) { ${STEP} }`,
  `var k = 1; for (; k < n; k++) { ${STEP} } h += k;`,
  `for (var k = 0; k < n; k++) { ${STEP} if (h % 5 == 0) { k++; } }`,
  `var m = n; for (var k = 0; k < m; k++) { ${STEP} m--; }`,
  `for (var k = 0; k < n; k++) { if (k % 3 == 1) { continue; } ${STEP} if (h % 17 == 0) { break; } }`,
  `for (var k = n; k > 0; k -= 2) { ${STEP} }`,
  `var k = 0; while (k < n) { ${STEP} k++; }`,
  `for (var j = 0; j < 3; j++) { for (var k = j; k < n; k++) { ${STEP} } }`,
  `for (var k = 0; k < n; k++) { ${STEP} if (k == 20) { return h + 1; } }`,
  OVER_LOCAL,
];

testOnGpu("an unrolled loop makes the same passes, and keeps the lines", async (gpu) => {
  const target = { ...contextOf(gpu).target, software: false };
  for (const loop of LOOPS) {
    const text = `fn f(n: i32) -> i32 { var h = 1;\n${
      loop.replaceAll("{", "{ // note\n")
    } return h; }
      ${OUT} @compute @workgroup_size(40) fn main(@builtin(local_invocation_index) i: u32) {
        out[i] = u32(f(i32(i) - 3));
      }`;
    const { code } = new Program(new Source([{ name: "source", text }]), { target, stem: "s_" })
      .link("", { workgroupSize: 40 });
    assert.ok(code.split("h * 31").length > 8, code);
    assert.equal(/\b(for|while)\b/.test(code), loop !== OVER_LOCAL);
    const own = code.replace(/^fn lw_rem_i32.*/m, "");
    assert.equal(own.trimEnd().split("\n").length, text.split("\n").length);
    const expected = new Function(
      "n",
      `let h = 1, array = Array.of; ${loop.replace(": i32", " = 0")} return h;`,
    );
    assert.deepEqual(
      await outputOfLinked(gpu, code, 40),
      Array.from({ length: 40 }, (_, i) => expected(i - 3)),
      loop,
    );
  }
});

testOnGpu("a program of many loops does not grow by all of them", (gpu) => {
  const target = { ...contextOf(gpu).target, software: false };
  const text = `fn f(n: i32) -> f32 { var x = 1.0; ${
    "for (var k = 0; k < n; k++) { x = sinf(x); } ".repeat(100)
  } return x; }`;
  const { code } = new Program(new Source([{ name: "source", text }]), { target, stem: "s_" })
    .link("", { workgroupSize: 1 });
  assert.equal(code.split("x = sinf(x)").length - 1, 100);
});
