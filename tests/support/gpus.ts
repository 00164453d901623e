import { openGpu } from "../../mod.ts";

/** What a device offers, and what a browser gets at worst. */
export const MODES = {
  native: [],
  portable: ["f64", "int64", "subgroups"],
};

const opened = new Map();

/** A Gpu that lasts for the whole test file, so that its shaders compile once. */
export function sharedGpu(without = MODES.native) {
  const key = without.join();
  if (!opened.has(key)) opened.set(key, openGpu({ without }));
  return opened.get(key);
}

/** Registers `test(gpu)` with all features and with none, or once where the two are the same. */
export function testInBothModes(name, test) {
  for (const [mode, without] of Object.entries(MODES)) {
    if (mode === "native" && Deno.env.get("MODES_ARE_THE_SAME")) continue;
    Deno.test(`${name} [${mode}]`, async () => await test(await sharedGpu(without)));
  }
}

/** Registers `test(gpu)` once, for behaviour that no feature changes. */
export function testOnGpu(name, test) {
  Deno.test(name, async () => await test(await sharedGpu()));
}

/** Runs `test(gpu)` on a device that a caller made, with WebGPU's default limits. */
export async function withDefaultLimits(test, options = {}) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  try {
    using gpu = await openGpu({ device, ...options });
    await test(gpu);
  } finally {
    device.destroy();
  }
}
