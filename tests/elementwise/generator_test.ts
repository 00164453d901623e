// The generator's plumbing. Each check compares a whole buffer, so a stray write fails it.

import assert from "node:assert/strict";
import { cast, double2, math } from "../../mod.ts";
import { LEAST_PACKED_LENGTH } from "../../src/elementwise/submit.ts";
import { ARRAYS, assertSameBits } from "../support/bits.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Calls that cover each pair of element sizes. Small integers keep every one exact. */
const CALLS = [
  { call: math.neg, inputs: ["f32"], output: "f32", exact: (x) => -x },
  { call: math.sub, inputs: ["f64", "f64"], output: "f64", exact: (x, y) => x - y },
  { call: math.fma, inputs: ["f32", "f32", "f32"], output: "f32", exact: (x, y, z) => x * y + z },
  { call: math.max, inputs: ["f64", "f64"], output: "f64", exact: Math.max },
  { call: math.lt, inputs: ["f64", "f64"], output: "u32", exact: (x, y) => x < y },
  { call: cast.float2double, inputs: ["f32"], output: "f64", exact: (x) => x },
  { call: cast.float2half_rn, inputs: ["f32"], output: "f16", exact: (x) => x },
  { call: cast.half2float, inputs: ["f16"], output: "f32", exact: (x) => x },
];

/** At and beside the edges of workgroups, and long enough to be moved in packs. */
const LENGTHS = [
  ...[0, 1, 2, 3],
  ...[256, 512, 1024, 2048].flatMap((edge) => [edge - 1, edge, edge + 1]),
  ...[-1, 0, 1, 2, 3, 2047, 2052].map((more) => LEAST_PACKED_LENGTH + more),
];

/** One buffer of small integers, with a copy on the host, and a view of each of its slots. */
function arena(gpu, random, type, slots, length, alignment) {
  const room = 4 * Math.ceil(length / 4) + 200;
  const host = new ARRAYS[type](slots * room).map(() => 1 + random.word() % 1000);
  const device = gpu.upload(host);
  const view = (slot) => {
    const offset = random.pick([0, 1, 2, 3, 64, random.below(200)]);
    const begin = slot * room + offset - offset % alignment;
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
      const alignment = random.pick([1, 2, 4]);
      const results = arena(gpu, random, output, 3, length, alignment);
      const others = arena(gpu, random, inputs[0], 2, length, alignment);
      const out = results.view(1);
      const anArray = random.below(inputs.length);
      const operands = inputs.map((type, k) => {
        const places = [others.view(random.below(2))];
        if (type === output) places.push(out, results.view(random.pick([0, 2])));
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

Deno.test("aligned arrays past the binding limit, with a pair and a few elements left over", () =>
  withDefaultLimits(async (gpu) => {
    const length = gpu.device.limits.maxStorageBufferBindingSize / 8 + 1003;
    using x = gpu.upload(periodic("f64", length, (k) => k).subarray(1, -1));
    using out = gpu.upload(new Float64Array(length + 3).fill(-1));
    math.neg(x, out.subarray(2, -1));
    const negated = periodic("f64", length, (k) => -k);
    assertSameBits(await out.subarray(1).read(), negated, "neg");

    const pairs = x.subarray(0, -1);
    double2.select([false, true], [0.5, 0.25], pairs, pairs);
    const selected = periodic("f64", length - 1, (k) => k % 2 ? 0.25 : k).subarray(1, -1);
    assertSameBits(await pairs.read(), selected, "select");
  }));

testOnGpu("workgroups that only round a dispatch up write nothing", async (gpu) => {
  // A software driver gives `pow` one element a thread, so this is 65537 workgroups, in two rows.
  const length = 2 ** 24 + 1;
  using all = gpu.upload(new Float32Array(length + 1000).fill(3));
  const x = all.subarray(0, length);
  math.pow(x, 2, x);
  assertSameBits(await all.read(), new Float32Array(all.length).fill(3).fill(9, 0, length));
});
