// Deno on Direct3D gets shaders of its own, which any adapter can run.

import assert from "node:assert/strict";
import { compact, openGpu, reduce, scan, selfTest, sort } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { outputOf } from "../lang/running.ts";
import { seeded } from "../support/seeded.ts";

Object.defineProperty(navigator, "platform", { value: "Win32", configurable: true });
const gpu = await openGpu({ without: ["f64", "int64", "subgroups"] });
delete navigator.platform;

const longest = { label: "", length: 0 };
const compile = gpu.device.createShaderModule.bind(gpu.device);
gpu.device.createShaderModule = (shader) => {
  for (const [, length] of shader.code.matchAll(/var<workgroup> \w+: array<.*, (\d+)>;/g)) {
    if (length > longest.length) Object.assign(longest, { label: shader.label, length: +length });
  }
  return compile(shader);
};

Deno.test("FXC's shaders pass selfTest", async () => {
  assert.ok(contextOf(gpu).target.fxc);
  const { passed, text } = await selfTest(gpu);
  assert.ok(passed, text);
});

Deno.test("they scan, sort and select, with no long workgroup array", async () => {
  const values = seeded(1).words(70_000).map((word) => word % 1000);
  const [x, sorted] = [gpu.upload(values), values.toSorted()];
  let sum = 0;
  assert.deepEqual(await scan.inclusive(x).read(), values.map((value) => sum += value));
  assert.deepEqual(await sort(x).read(), sorted);
  assert.deepEqual(await (await compact(x, x)).read(), values.filter(Boolean));
  assert.equal(await reduce.quantile(x, 1), sorted.at(-1));
  const longs = gpu.upload(BigUint64Array.of(1n, 2n ** 32n + 1n, 1n, 2n));
  const body = "out[i] = match_any(tile4(local_index), longs[i]);";
  const spec = { count: 4, workgroupSize: 4, inputs: { longs: "u64" }, values: { longs } };
  assert.deepEqual(await outputOf(gpu, "u32", 4, body, spec), [5, 2, 5, 8]);
  assert.equal(longest.length, 64, longest.label);
});

Deno.test("their sums and moments have the usual bits", async () => {
  const { unit } = seeded(2);
  const values = new Float32Array(40_000).map(() => (unit() - 0.4) * 2 ** (60 * unit()));
  using usual = await openGpu();
  assert.equal(contextOf(usual).target.fxc, false);
  const [found, expected] = await Promise.all([gpu, usual].map((each) => {
    const x = each.upload(values);
    return Promise.all([reduce.sum(x), reduce.moments(x)]);
  }));
  assert.deepEqual(found, expected);
});
