// Runs inside Chromium: hands WGSL to its compiler, for the adapters that a page may meet.

import { openGpu } from "../../../mod.ts";
import { contextOf } from "../../../src/gpu/gpu.ts";
import { Catalog } from "../../../src/lang/catalog.ts";
import { linkSource } from "../../../src/lang/linker.ts";
import { deviceEngines } from "../../../wgsl/random/mod.ts";
import { KINDS } from "./every_shader.ts";
import { pageDevice } from "./gpus.ts";

const HARDWARE = { software: false, fusedF32: true, sharpSine: true, nearestWordToFloat: true };
const subgroupsOf = (subgroupMinSize, subgroupMaxSize) => ({ subgroupMinSize, subgroupMaxSize });

/** A device's features, and how its target differs from the one that the probe finds here. */
const ADAPTERS = {
  "this adapter": [["subgroups"], {}],
  "this adapter without subgroups": [[], {}],
  "hardware with 32 lanes": [["subgroups"], { ...HARDWARE, ...subgroupsOf(32, 32) }],
  "hardware with 8 to 64 lanes that keeps subnormals": [["subgroups"], {
    ...subgroupsOf(8, 64),
    software: false,
    subnormalsF32: true,
    sharpSine: false,
    nearestWordToFloat: false,
  }],
};

/**
 * Makes `device` check each shader and run none: the check holds all of WGSL's rules, and takes a
 * small part of the time that machine code does. Gives a list that fills with each shader's errors.
 */
function onlyCheckShaders(device) {
  const verdicts = [];
  const module = device.createShaderModule({ code: "@compute @workgroup_size(1) fn main() {}" });
  const { createShaderModule, createComputePipeline } = GPUDevice.prototype;
  device.createComputePipeline = ({ layout }) =>
    createComputePipeline.call(device, { layout, compute: { module } });
  device.createShaderModule = ({ label, code }) => {
    const made = createShaderModule.call(device, { label, code });
    const describe = ({ message, lineNum }) =>
      `${label}: ${message}, in "${code.split("\n")[lineNum - 1]?.trim()}"`;
    verdicts.push(
      made.getCompilationInfo().then(({ messages }) =>
        messages.filter(({ type }) => type === "error").map(describe)
      ),
    );
    return made;
  };
  return verdicts;
}

/** One shader for each random engine, which holds every declaration of the library. */
function routines(gpu) {
  const { target } = contextOf(gpu);
  for (const { module, stateTypes: [label] } of deviceEngines) {
    const names = [...Catalog.of(target, module).all().keys()];
    const mentions = `fn mentions() { ${names.join(" ")} }`;
    const linked = linkSource(mentions, target, 256);
    const missing = names.filter((name) => !linked.names.has(name));
    if (missing.length > 0) throw new Error(`The linker left out ${missing}`);
    gpu.device.createShaderModule({ label, code: linked.code.replace(mentions, "") });
  }
}

/** Deno's compiler takes this, so it shows that Chromium's is the judge. */
function mixedOperators({ device }) {
  device.createShaderModule({ code: "fn f(a: u32) -> u32 { return a & 1u | 2u; }" });
}

/** For each adapter, how many shaders of `kind` were made, and what was wrong with them. */
export async function compile(kind) {
  const found = {};
  for (const [adapter, [features, differences]] of Object.entries(ADAPTERS)) {
    const device = await pageDevice(features);
    using gpu = await openGpu({ device, onError() {} });
    const context = contextOf(gpu);
    context.target = { ...context.target, ...differences };
    const verdicts = onlyCheckShaders(device);
    const thrown = [];
    try {
      await { ...KINDS, routines, mixedOperators }[kind](gpu);
      await gpu.done();
    } catch (error) {
      thrown.push(String(error));
    }
    const errors = [...(await Promise.all(verdicts)).flat(), ...thrown];
    found[adapter] = { count: verdicts.length, errors };
    device.destroy();
  }
  return found;
}
