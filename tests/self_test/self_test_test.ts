import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { openGpu, selfTest } from "../../mod.ts";
import { outputOf } from "../support/examples.ts";

const DOCTOR = fileURLToPath(new URL("../../tools/doctor.ts", import.meta.url));
const doctor = (...args) => outputOf(Deno.execPath(), ["run", DOCTOR, ...args]);

const failedIn = ({ parts }) => parts.filter(({ passed }) => !passed).map(({ name }) => name);

/** The report of a device whose compiler is given `spoil(code)` for each shader. */
async function reportWith(spoil) {
  using gpu = await openGpu({ onError() {} });
  const compile = gpu.device.createShaderModule.bind(gpu.device);
  gpu.device.createShaderModule = (shader) => compile({ ...shader, code: spoil(shader) });
  return await selfTest(gpu);
}

Deno.test("doctor reports the versions, the probe and each part, on the portable paths", async () => {
  const { code, text } = await doctor("--without", "f64,int64,subgroups");
  assert.equal(code, 0, text);
  assert.ok(text.includes(`Lanewise ${manifest.version} on Deno/${Deno.version.deno}`), text);
  for (
    const line of [
      /^Adapter: \S/m,
      /int64: false/,
      /fusedF32: \w/,
      /ok +mt19937/,
      /All \d+ parts passed/,
    ]
  ) {
    assert.match(text, line);
  }
});

Deno.test("doctor names a bad argument", async () => {
  const { code, text } = await doctor("--without", "f128");
  assert.equal(code, 1);
  assert.match(text, /Nothing was checked: .*f128/);
});

Deno.test("a wrong answer and a refused shader each fail their own part only", async () => {
  const report = await reportWith(({ label = "", code }) =>
    label.includes("shfl_xor")
      ? "not WGSL"
      : code.replace("= float2int_rn(a)", "= float2int_rn(trunc(a))")
  );
  assert.equal(report.passed, false);
  assert.deepEqual(failedIn(report), ["casts", "tiles"]);
  assert.match(report.text, /FAIL +casts: float2int_rn, result 1: got -3, expected -4/);
  assert.match(report.text, /FAIL +tiles: Compiling/);
  assert.deepEqual(JSON.parse(JSON.stringify(report)), report);
});

Deno.test("every part that computes fails if shaders do nothing", async () => {
  const report = await reportWith(() => "@compute @workgroup_size(1) fn main() {}");
  assert.deepEqual(report.parts.filter(({ passed }) => passed).map(({ name }) => name), [
    "arrays",
    "f32 rounding",
  ]);
});

Deno.test("a lost device is reported, and a thing that is no Gpu is refused", async () => {
  using gpu = await openGpu({ onError() {} });
  gpu.device.destroy();
  const { parts, text } = await selfTest(gpu);
  assert.equal(failedIn({ parts }).length, parts.length);
  assert.match(text, /FAIL +philox: .*lost/);
  await assert.rejects(selfTest({}), /Expected a Gpu/);
});
