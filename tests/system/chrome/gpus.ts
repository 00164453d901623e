// Stands in for tests/support/gpus.ts in a page.

/** A device of the page's own making, with WebGPU's default limits. */
export async function pageDevice(requiredFeatures) {
  return (await navigator.gpu.requestAdapter()).requestDevice({ requiredFeatures });
}

export const tests = [];

export function testInBothModes(name, test) {
  tests.push({ name, test });
}

export const testOnGpu = testInBothModes;

globalThis.Deno = { test: testInBothModes };
