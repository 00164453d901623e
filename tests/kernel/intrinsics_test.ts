// The porting page's expressions for CUDA's intrinsics, against their definitions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { kernel } from "../../mod.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const page = readFileSync(new URL("../../docs/porting.md", import.meta.url), "utf8");
const digits = (a) => [...(a >>> 0).toString(2).padStart(32, "0")];

const INTRINSICS = [
  ["__popc(a)", "u32", (a) => digits(a).filter(Number).length],
  ["__clz(a)", "u32", (a) => Math.clz32(a)],
  ["__ffs(a)", "u32", (a) => digits(a).reverse().indexOf("1") + 1],
  ["__brev(a)", "u32", (a) => parseInt(digits(a).reverse().join(""), 2)],
  ["__mul24(a, b)", "i32", (a, b) => Math.imul(a << 8 >> 8, b << 8 >> 8)],
  ["__mulhi(a, b)", "i32", (a, b) => Number(BigInt(a) * BigInt(b) >> 32n)],
  ["__saturatef(a)", "f32", (a) => a > 0 ? Math.min(a, 1) : 0],
];

testOnGpu("each intrinsic's port gives what CUDA defines", async (gpu) => {
  const words = Uint32Array.from([0, 1, 2 ** 31, 2 ** 32 - 1, 0x3f000000, ...seeded(1).words(200)]);
  for (const [name, type, definition] of INTRINSICS) {
    const [, ported] = /`(.*?)`/.exec(page.slice(page.indexOf(`| \`${name}\``) + name.length + 4));
    const values = new { u32: Uint32Array, i32: Int32Array, f32: Float32Array }[type](words.buffer);
    const body = `let a = x[i]; let b = x[i / 2]; y[i] = ${ported};`;
    using port = await kernel(gpu, { inputs: { x: type }, outputs: { y: type }, body });
    using x = gpu.upload(values), y = gpu.alloc(type, values.length);
    port.run(values.length, { x, y });
    assert.deepEqual(await y.read(), values.map((a, i) => definition(a, values[i >> 1])), name);
  }
});
