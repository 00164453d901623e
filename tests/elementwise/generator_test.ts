// The generator's plumbing. Each check compares a whole buffer, so a stray write fails it.

import assert from "node:assert/strict";
import { cast, double2, math } from "../../mod.ts";
import { ARRAYS, assertSameBits } from "../support/bits.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Calls that cover each pair of element sizes. Small integers keep every one exact. */
const CALLS = [
  { call: math.neg, inputs: ["f32"], output: "f32", exact: (x) => -x },
  { call: math.sub, inputs: ["f64", "f64"], output: "f64", exact: (x, y) => x - y },
  { call: math.fma, inputs: ["f32", "f32", "f32"], output: "f32", exact: (x, y, z) => x * y + z },
  { call: math.lt, inputs: ["f64", "f64"], output: "u32", exact: (x, y) => x < y },
  { call: cast.float2double, inputs: ["f32"], output: "f64", exact: (x) => x },
  { call: cast.float2half_rn, inputs: ["f32"], output: "f16", exact: (x) => x },
  { call: cast.half2float, inputs: ["f16"], output: "f32", exact: (x) => x },
];

const LENGTHS = [
  0,
  1,
  2,
  3,
  255,
  256,
  257,
  511,
  512,
  513,
  1023,
  1024,
  1025,
  2047,
  2048,
  2049,
  5000,
];
const ROOM = 5200;

/** One buffer of small integers, with a copy on the host. Each slot has ROOM elements. */
function arena(gpu, random, type, slots) {
  const host = new ARRAYS[type](slots * ROOM).map(() => 1 + random.below(1000));
  const device = gpu.upload(host);
  const view = (slot, length) => {
    const begin = slot * ROOM + random.pick([0, 1, 2, 3, 64, random.below(200)]);
    return {
      host: host.subarray(begin, begin + length),
      device: device.subarray(begin, begin + length),
    };
  };
  return { host, device, view };
}

for (const { call, inputs, output, exact } of CALLS) {
  testOnGpu(`${inputs} to ${output}: any length, view, scalar and aliasing`, async (gpu) => {
    const random = seeded(14);
    await Promise.all(Array.from({ length: 120 }, async (_, trial) => {
      const length = LENGTHS[trial % LENGTHS.length];
      const results = arena(gpu, random, output, 3);
      const others = arena(gpu, random, inputs[0], 2);
      const out = results.view(1, length);
      const anArray = random.below(inputs.length);
      const operands = inputs.map((type, k) => {
        const places = [others.view(random.below(2), length)];
        if (type === output) places.push(out, results.view(random.pick([0, 2]), length));
        if (k !== anArray) places.push({ host: new Array(length).fill(k + 500), device: k + 500 });
        return random.pick(places);
      });

      const wanted = out.host.map((_, at) => exact(...operands.map(({ host }) => host[at])));
      const given = operands.map(({ device }) => device);
      using fresh = call(...given);
      assert.equal(call(...given, out.device), out.device);
      out.host.set(wanted);
      const read = await Promise.all([fresh, results.device, others.device].map((x) => x.read()));
      [wanted, results.host, others.host].forEach((host, k) =>
        assertSameBits(read[k], host, `trial ${trial}, buffer ${k}`)
      );
    }));
  });
}

testOnGpu("one buffer may be seen as two types", async (gpu) => {
  using floats = gpu.upload(Float32Array.of(1.5, 2.5, -3.5, 7, 7));
  const integers = gpu.wrap(floats.buffer, "i32").subarray(0, 3);
  assert.deepEqual([...await cast.float2int_rn(floats.subarray(0, 3), integers).read()], [
    2,
    2,
    -4,
  ]);

  const halves = gpu.wrap(floats.buffer, "f16");
  cast.float2half_rn(floats.subarray(3), halves.subarray(1, 3));
  cast.half2float(halves.subarray(1, 2), floats.subarray(2, 3));
  assert.deepEqual([...await floats.subarray(2).read()], [7, 7, 7]);
});

/** Elements that repeat with a period that divides no piece, with a guard at each end. */
function periodic(type, length, value) {
  const array = new ARRAYS[type](length + 2).fill(-1);
  const period = 2 * 1019;
  for (let k = 0; k < period; k++) array[1 + k] = value(k);
  for (let done = period; done < length; done *= 2) array.copyWithin(1 + done, 1, 1 + done);
  array[length + 1] = -1;
  return array;
}

Deno.test("doubles past the binding limit, in place and with a pair", () =>
  withDefaultLimits(async (gpu) => {
    const length = gpu.device.limits.maxStorageBufferBindingSize / 8 + 1002;
    using array = gpu.upload(periodic("f64", length, (k) => k));
    const inner = array.subarray(1, -1);
    double2.select([true, false], inner, [0, 0.5], inner);
    assertSameBits(await array.read(), periodic("f64", length, (k) => k % 2 ? 0.5 : k), "select");
  }));

Deno.test("halves at an odd offset, past the binding limit", () =>
  withDefaultLimits(async (gpu) => {
    const length = gpu.device.limits.maxStorageBufferBindingSize / 4 + 1001;
    const halves = periodic("f16", length, (k) => k);
    using floats = gpu.upload(new Float32Array(length + 2).fill(-1));
    using source = gpu.upload(halves);
    cast.half2float(source.subarray(1, -1), floats.subarray(1, -1));
    assertSameBits(await floats.read(), periodic("f32", length, (k) => k), "half2float");

    using back = gpu.upload(new Float16Array(length + 2).fill(-1));
    cast.float2half_rz(floats.subarray(1, -1), back.subarray(1, -1));
    assertSameBits(await back.read(), halves, "float2half_rz");
  }));
