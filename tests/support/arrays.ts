// Inputs for the calls on whole arrays, and the order that they sort in.

import assert from "node:assert/strict";
import { openGpu } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { bitsOf } from "./bits.ts";
import { randomElements, TYPED_ARRAYS } from "./elements.ts";
import { MODES, sharedGpu } from "./gpus.ts";

const TYPES = Object.keys(TYPED_ARRAYS);

/** The drivers suite sets this: drivers differ in floats and subgroups, and not in integer types. */
const ONE_TYPE = Deno.env.get("ONE_TYPE");

/**
 * Registers `test(gpu, type)` for every type with all features, and for `portable` ones with none.
 * Features reach these shaders through a few shared routines, so few types cover them.
 */
export function testEachType(name, test, portable = ["f64"]) {
  const modes = ONE_TYPE ? { native: [ONE_TYPE] } : { native: TYPES, portable };
  for (const [mode, types] of Object.entries(modes)) {
    for (const type of types) {
      Deno.test(`${name} [${type}, ${mode}]`, async () => {
        await test(await sharedGpu(MODES[mode]), type);
      });
    }
  }
}

/** Random bits with many ties and the type's extremes; for floats, subnormals and perhaps NaN. */
export function awkward(random, type, length, { hasNan = true } = {}) {
  const values = randomElements(random, type, length);
  const tiny = type === "f32" ? 2 ** -149 : 2 ** -1074;
  const top = 2n ** BigInt(8 * values.BYTES_PER_ELEMENT - 1);
  const special = type.startsWith("f")
    ? [0, -0, 1, -1, tiny, -tiny, 3 * tiny, Infinity, -Infinity, NaN]
    : [0n, 1n, -1n, top, top - 1n].map(type.endsWith("64") ? BigInt : Number);
  const bits = bitsOf(values);
  for (let at = 0; at < length; at++) {
    const kind = random.below(4);
    if (kind === 0) values[at] = random.pick(special);
    if (kind === 1) bits[at] = bits[random.below(at)];
    if (!hasNan && Number.isNaN(values[at])) values[at] = 0.5;
  }
  return values;
}

/** `values` on the GPU, as a view that starts `skip` elements into an array with one more after. */
export function viewOf(gpu, values, skip) {
  const whole = new values.constructor(skip + values.length + 1);
  whole.set(values, skip);
  return gpu.upload(whole).subarray(skip, -1);
}

/** The stable order of `values`: -0 below +0, and NaN last either way. */
export function orderOf(values, descending = false) {
  const below = (a, b) => a < b || (Object.is(a, -0) && Object.is(b, 0));
  const compare = (a, b) =>
    Number.isNaN(a) - Number.isNaN(b) || (below(b, a) - below(a, b)) * (descending ? -1 : 1);
  return Uint32Array.from(values.keys()).sort((j, k) => compare(values[j], values[k]) || j - k);
}

/** The elements of `values` at `indices`, bit for bit. */
export function picked(values, indices) {
  const result = new values.constructor(indices.length);
  const [from, to] = [bitsOf(values), bitsOf(result)];
  indices.forEach((index, at) => to[at] = from[index]);
  return result;
}

/** Runs `test(gpu)` where a binding holds 2^16 elements of 8 bytes, and fails if one is larger. */
export async function withSmallBindings(test) {
  using gpu = await openGpu();
  const context = contextOf(gpu);
  const limit = context.maxBindingBytes = 2 ** 19 + context.bindingAlignment;
  const { createBindGroup } = gpu.device;
  let largest = 0;
  gpu.device.createBindGroup = (descriptor) => {
    for (const { resource } of descriptor.entries) largest = Math.max(largest, resource.size ?? 0);
    return createBindGroup.call(gpu.device, descriptor);
  };
  await test(gpu);
  assert.ok(largest > limit / 2 && largest <= limit, `the largest binding is ${largest} bytes`);
}
