// cuRAND's host calls as the scripts in tests/vectors name them, and how close each must be.

import assert from "node:assert/strict";
import { TYPED_ARRAYS } from "./elements.ts";

export const OUTPUT_TYPES = {
  curandGenerate: "u32",
  curandGenerateLongLong: "u64",
  curandGenerateUniform: "f32",
  curandGenerateUniformDouble: "f64",
  curandGenerateNormal: "f32",
  curandGenerateNormalDouble: "f64",
  curandGenerateLogNormal: "f32",
  curandGenerateLogNormalDouble: "f64",
  curandGeneratePoisson: "u32",
};

const MTGP32 = 141;

/** Whether cuRAND's generator `type` draws Poisson counts at this rate from a rounded normal. */
function roundsNormal(type, lambda) {
  return [MTGP32, 200, 201, 202].includes(type) ? lambda > 8000 : lambda >= 2000;
}

/** The largest allowed difference from cuRAND's `expected` value. */
export function toleranceOf(type, { call, args }) {
  if (call.endsWith("Poisson")) return () => roundsNormal(type, args[0]) ? 1 : 0;
  if (!call.includes("Normal")) return () => 0;
  const isSingle = !call.endsWith("Double") || (type === MTGP32 && !call.includes("Log"));
  return (expected) => (isSingle ? 1e-5 : 2e-14) * Math.max(1, Math.abs(expected));
}

export function assertWithin(actual, expected, tolerance, where) {
  if (actual === expected || Math.abs(Number(actual) - Number(expected)) < tolerance * (1 + 1e-9)) {
    return;
  }
  assert.fail(`${where}: got ${actual}, expected ${expected} within ${tolerance}`);
}

/** The value of `type` whose bits are `hex`. */
export function fromHex(type, hex) {
  return new TYPED_ARRAYS[type](BigUint64Array.of(BigInt(`0x${hex}`)).buffer)[0];
}

/** Plays one step on `generator`, and gives its status and, if it made any, its output. */
export function play(gpu, api, generator, step) {
  const type = OUTPUT_TYPES[step.call];
  if (!type) {
    const value = typeof step.value === "string" ? BigInt(step.value) : step.value;
    return { status: api[step.call](generator, value) };
  }
  using out = gpu.alloc(type, step.n);
  const status = api[step.call](generator, out, step.n, ...step.args ?? []);
  return { status, output: status === 0 ? out.read() : undefined };
}
