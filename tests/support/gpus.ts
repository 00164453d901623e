import { GpuError, openGpu } from "../../mod.ts";

/** What a device offers, and what a browser gets at worst. */
export const MODES = {
  native: [],
  portable: ["f64", "int64", "subgroups"],
};

const opened = new Map();

/** A Gpu that lasts for the whole test file, so that its shaders compile once. */
export function sharedGpu(without = MODES.native, reproducible = false) {
  const key = `${without} ${reproducible}`;
  if (!opened.has(key)) opened.set(key, openGpu({ without, reproducible }));
  return opened.get(key);
}

/** Registers `test(gpu)` with all features and with none, or once where the two are the same. */
export function testInBothModes(name, test, reproducible = false, modes = Object.keys(MODES)) {
  for (const mode of modes) {
    if (mode === "native" && Deno.env.get("MODES_ARE_THE_SAME")) continue;
    Deno.test(`${name} [${mode}]`, async () =>
      await test(await sharedGpu(MODES[mode], reproducible)));
  }
}

/** The same, on a reproducible Gpu. */
export const testReproducibly = (name, test, modes) => testInBothModes(name, test, true, modes);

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

/** A Gpu, and the list of failures that its `onError` has heard of. */
export async function openListening(options = {}) {
  const heard = [];
  return [await openGpu({ ...options, onError: (error) => heard.push(error) }), heard];
}

export const ofKind = (kind, message) => (error) =>
  error instanceof GpuError && error.kind === kind && message.test(error.message);

/** Records `work` in an encoder of its own, and gives the recording and a call that submits it. */
export function recordApart(gpu, work) {
  const encoder = gpu.device.createCommandEncoder();
  return [gpu.record(encoder, work), () => gpu.device.queue.submit([encoder.finish()])];
}

/** How many times `work` calls the method `name` of `object`. */
export async function countCalls(object, name, work) {
  let count = 0;
  const method = object[name];
  const isOwn = Object.hasOwn(object, name);
  object[name] = function (...args) {
    count++;
    return method.apply(this, args);
  };
  try {
    await work();
  } finally {
    if (isOwn) object[name] = method;
    else delete object[name];
  }
  return count;
}
