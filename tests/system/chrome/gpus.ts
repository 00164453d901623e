// Stands in for tests/support/gpus.ts in a page.

/** A device of the page's own making, with WebGPU's default limits. */
export async function pageDevice(requiredFeatures) {
  return (await navigator.gpu.requestAdapter()).requestDevice({ requiredFeatures });
}

export const tests = [];

export function testInBothModes(name, test) {
  tests.push({ name, test });
}

// Imported beside helpers that a page does use.
export const [MODES, sharedGpu] = [];

export const testOnGpu = testInBothModes;
export const testReproducibly = testInBothModes;

globalThis.Deno = { test: testInBothModes, env: new Map([["DIGESTS", "all"], ["SCRIPTS", "all"]]) };
