import assert from "node:assert/strict";
import { curand } from "../../mod.ts";
import { assertWithin, fromHex, OUTPUT_TYPES, play, toleranceOf } from "./curand_calls.ts";
import { testInBothModes } from "./gpus.ts";
import { vectorLines } from "./vectors.ts";

function checksumOf(output) {
  const words = new Uint32Array(output.buffer);
  return words.reduce((sum, word, at) => (sum + Math.imul(word, 2 * at + 1)) >>> 0, 0);
}

/** Plays a recorded script, and holds each status and output to the recording. */
async function checkScript(gpu, { type, steps }, name) {
  const api = curand(gpu);
  const { generator } = api.curandCreateGenerator(type);
  const results = steps.map((step) => play(gpu, api, generator, step));
  api.curandDestroyGenerator(generator);
  const outputs = await Promise.all(results.map(({ output }) => output));
  steps.forEach((step, n) => {
    const where = `${name}, step ${n} (${step.call} ${step.args ?? ""})`;
    assert.equal(results[n].status, step.status, where);
    step.at?.forEach((at, k) => {
      const expected = fromHex(OUTPUT_TYPES[step.call], step.out[k]);
      assertWithin(outputs[n][at], expected, toleranceOf(type, step)(expected), `${where}[${at}]`);
    });
    if (step.checksum) assert.equal(checksumOf(outputs[n]), parseInt(step.checksum, 16), where);
  });
}

/**
 * Registers a test of every recorded script of cuRAND's generator `type`. A software adapter plays
 * each `step`th, and all of them with SCRIPTS=all.
 */
export function testHostVectors(name, type, step = 1) {
  testInBothModes(`${name} plays cuRAND's recorded scripts`, async (gpu) => {
    const scripts = vectorLines("curand_host.jsonl")
      .map((text, line) => [JSON.parse(text), `line ${line + 1}`])
      .filter(([script]) => script.type === type);
    assert.ok(scripts.length > 0);
    const playsAll = !gpu.info.software || Deno.env.get("SCRIPTS") === "all";
    for (const [k, [script, where]] of scripts.entries()) {
      if (playsAll || k % step === 0) await checkScript(gpu, script, where);
    }
  });
}
