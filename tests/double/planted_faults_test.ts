// Faults of other compilers, planted in this one's shaders. The probe must avoid each, or selfTest
// report it.

import assert from "node:assert/strict";
import { math, openGpu } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { numberChecks } from "../../src/self_test/number_checks.ts";
import { resultsOf } from "../../tools/accuracy/trials.ts";
import { assertWithinBound, vectorsOf } from "../math/cases.ts";
import { applied, assertSameBits } from "../support/bits.ts";
import { sharedGpu } from "../support/gpus.ts";
import { hardTriples } from "./operands.ts";
import { expected } from "./reference.ts";

const SOUND = contextOf(await sharedGpu()).target;

/** Runs `use` with a Gpu whose compiler is given `spoil(code, isProbe)` for each shader. */
async function withFault(spoil, use, options) {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (shader) {
    const code = spoil(shader.code, shader.label === "the probe");
    return createShaderModule.call(this, { ...shader, code });
  };
  try {
    using gpu = await openGpu(options);
    await use(gpu, contextOf(gpu).target);
  } finally {
    GPUDevice.prototype.createShaderModule = createShaderModule;
  }
}

/** The parts of selfTest, among those on floats, that fail. */
async function failedParts(gpu) {
  const failed = [];
  for (const [name, check] of Object.entries(numberChecks())) {
    if (/^f\d\d/.test(name)) await check(gpu, (thing) => thing).catch(() => failed.push(name));
  }
  return failed;
}

async function assertBounds(gpu, type, names) {
  for (const name of names) {
    const vectors = vectorsOf(name, type);
    assertWithinBound(name, type, await resultsOf(gpu, name, vectors.inputs), vectors);
  }
}

async function assertExact(gpu, type, names) {
  for (const name of names) {
    const inputs = hardTriples(type, 2000, 22).slice(0, name === "sqrt" ? 1 : 2);
    assertSameBits(await applied(gpu, math[name], inputs), expected(name, inputs), name, inputs);
  }
}

/** As NVK does, takes apart an fma that asks what a product lost, and cancels it. */
const cancelLosses = (code) =>
  code.replace(/\bfma\(([\w.]+), ([\w.]+), -(\(x \* y\)|product|high)\)/g, "($1 * 0 * $2)");

Deno.test("where some calls of fma are taken apart, none is trusted", () =>
  withFault(cancelLosses, async (gpu, target) => {
    assert.deepEqual([target.fusedF32, target.fusedF64, target.f64], [false, false, SOUND.f64]);
    await assertBounds(gpu, "f32", ["pow", "erfc", "sin"]);
    await assertBounds(gpu, "f64", ["pow"]);
  }));

Deno.test("selfTest reports products that the probe took for exact", () =>
  withFault(
    (code, isProbe) =>
      isProbe ? code : cancelLosses(code).replace("lw_fence(a_low * b_low + rest)", "0.0"),
    async (gpu) => {
      const failed = await failedParts(gpu);
      assert.ok(failed.includes("f32 products"), `${failed}`);
      assert.equal(failed.includes("f64 products"), SOUND.fusedF64);
    },
  ));

/** As RADV does, divides doubles by way of a reciprocal. */
const byReciprocal = (code, isProbe) =>
  isProbe
    ? code.replace("lw_double(x / y)", "lw_double(x * lw_fence64(1.0lf / y))")
    : code.replace(/lw_fence64\(x \/ y\)|(?<=f64 \{ return )a \/ b/g, "f64(0)");

const looseRoot = (code) =>
  code.replace(/(lw_double|lw_fence64)\(sqrt\(x\)\)/g, "$1(x / lw_fence64(sqrt(x)))");

for (const [flag, spoil] of [["nearestQuotientF64", byReciprocal], ["nearestRootF64", looseRoot]]) {
  Deno.test(`without ${flag}, the other operations on doubles stay native`, () =>
    withFault(spoil, async (gpu, target) => {
      assert.deepEqual(target, { ...SOUND, [flag]: false });
      await assertExact(gpu, "f64", ["div", "sqrt"]);
      await assertBounds(gpu, "f64", ["digamma", "stdtr"]);
    }));
}

/** Cuts the last bit of a sum, as rounding toward zero would half the time. */
const cutSums = (code) =>
  code.replaceAll("lw_fence(x + y)", "bitcast<f32>(bitcast<u32>(x + y) & ~1u)")
    .replaceAll("lw_fence64(x + y)", "bitcast<f64>(bitcast<u64>(x + y) & ~1lu)");

Deno.test("where sums do not round to nearest, arithmetic is still right, and selfTest says so", async () => {
  await withFault(cutSums, async (gpu, target) => {
    assert.deepEqual([target.nearestF32, target.f64], [false, false]);
    for (const type of ["f32", "f64"]) await assertExact(gpu, type, ["add", "mul"]);
    assert.deepEqual(await failedParts(gpu), ["f32 rounding"]);
  });
  await assert.rejects(
    withFault(cutSums, () => {}, { reproducible: true }),
    /cannot be reproducible/,
  );
});
