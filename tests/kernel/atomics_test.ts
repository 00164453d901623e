import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { errorOf } from "../lang/running.ts";
import { exactly, roundToFloat, roundToInteger } from "../support/exact.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Each bin's weights, rounded to units of 2^-149 and added in BigInt. */
function exactTally(weights, bins) {
  const sums = Array(bins).fill(0n);
  weights.forEach((weight, k) => {
    const [integer, scale] = exactly(weight);
    sums[k % bins] += roundToInteger([integer, scale + 149], "rn");
  });
  return sums.map((sum) => roundToFloat([sum, -149], "f64"));
}

const adder = (gpu, type, workgroupSize = 256) =>
  kernel(gpu, {
    inputs: { w: type },
    buffers: { dose: "tally" },
    workgroupSize,
    body: "atomicAdd(&dose[i % arrayLength(&dose)], w[i]);",
  });

async function tallied(gpu, add, weights, bins) {
  using w = gpu.upload(weights), dose = gpu.alloc("tally", bins);
  add.run(weights.length, { w, dose });
  return [...await dose.read()];
}

testInBothModes("a tally is the exact sum, rounded once, at any block size", async (gpu) => {
  const { below, unit, pick } = seeded(4);
  const shapes = [
    () => (unit() - 0.5) * 2 ** (below(290) - 162),
    () => pick([1, -1]) * 2 ** (32 * below(3) - 21) * pick([1, 1 - 2 ** -24, 1 - 2 ** -53]),
    () => (below(64) - 32) * 2 ** -152,
    () => pick([1, 2 ** -53, 2 ** -53, 2 ** -140, 0, -0, 5e-324]),
    () => 2 ** 127 * (1 + unit() * 0.99),
  ];
  for (const [type, Typed] of [["f32", Float32Array], ["f64", Float64Array]]) {
    for (const size of [1, 96, 256]) {
      using add = await adder(gpu, type, size);
      for (const shape of shapes) {
        const [weights, bins] = [
          Typed.from({ length: 12000 }, shape),
          pick([1, 7, 300, 4000, 9000]),
        ];
        assert.deepEqual(
          await tallied(gpu, add, weights, bins),
          exactTally(weights, bins),
          `${type} ${shape}`,
        );
      }
      const cancelling = Typed.from({ length: 3000 }, (_, k) => [1e30, 2 ** -40, -1e30][k % 3]);
      assert.deepEqual(await tallied(gpu, add, cancelling, 1), [1000 * 2 ** -40]);
    }
  }
});

testInBothModes("a weight that is huge or not finite makes its own bin NaN", async (gpu) => {
  using floats = await adder(gpu, "f32"), doubles = await adder(gpu, "f64");
  const weights = [NaN, Infinity, -Infinity, 2 ** 128, -1e300, 2 ** 127, 1, 1, 1, 1, 1, 2 ** 127];
  const expected = [NaN, NaN, NaN, NaN, NaN, 2 ** 128];
  assert.deepEqual(await tallied(gpu, floats, Float32Array.from(weights), 6), expected);
  assert.deepEqual(await tallied(gpu, doubles, Float64Array.from(weights), 6), expected);
});

testOnGpu(
  "a tally is written, viewed and added to again, with literals as doubles",
  async (gpu) => {
    using add = await kernel(gpu, {
      buffers: { dose: "tally" },
      body: "atomicAdd(&dose[i], 0.1); atomicAdd(&(dose[0]), -1);",
    });
    using dose = gpu.alloc("tally", 5);
    dose.write(Float64Array.of(NaN, 1e20, -0.1, 2.5 * 2 ** -149, -3.5 * 2 ** -149));
    add.run(3, { dose: dose.subarray(1, 3) });
    dose.subarray(0, 1).write(Float64Array.of(7));
    assert.deepEqual([...await dose.read()], [7, 1e20, 0, 2 * 2 ** -149, -4 * 2 ** -149]);
    assert.deepEqual([...await dose.subarray(2, 2).read()], []);
    using copy = dose.subarray(0, 2).copy();
    dose.subarray(1).fill(0);
    assert.deepEqual([...await copy.read(), ...await dose.read()], [7, 1e20, 7, 0, 0, 0, 0]);
  },
);

testInBothModes("64-bit atomics carry and wrap", async (gpu) => {
  using add = await kernel(gpu, {
    inputs: { x: "u64" },
    buffers: { sums: "atomic<u64>", signed: "atomic<i64>" },
    body: `
      atomicAdd(&sums[i % 3], x[i]); atomicAdd(&sums[3], x[i].lo); atomicAdd(&sums[4], 1);
      atomicAdd(&signed[0], -i32(i)); atomicAdd(&signed[i % 2 + 1], longlong(x[i]));`,
  });
  const values = new BigUint64Array(5000).map(seeded(2).word64);
  using x = gpu.upload(values), sums = gpu.alloc("u64", 5), signed = gpu.alloc("i64", 3);
  add.run(values.length, { x, sums, signed });
  const [expected, expectedSigned] = [new BigUint64Array(5), new BigInt64Array(3)];
  values.forEach((value, i) => {
    expected[i % 3] += value, expected[3] += value & 0xffffffffn, expected[4]++;
    expectedSigned[0] -= BigInt(i), expectedSigned[i % 2 + 1] += value;
  });
  assert.deepEqual([[...await sums.read()], [...await signed.read()]], [[...expected], [
    ...expectedSigned,
  ]]);
});

testInBothModes("f32 atomics lose no update, and give the value before", async (gpu) => {
  using update = await kernel(gpu, {
    inputs: { x: "f32" },
    outputs: { tickets: "f32" },
    buffers: { sums: "atomic<f32>", others: "atomic<f32>" },
    body: `
      atomicAdd(&sums[i % 2], x[i]);
      tickets[i] = atomicAdd(&others[0], 0.5);
      atomicMin(&others[1], x[i]);
      atomicMax(&others[2], x[i]);
      if (i == 0) { others[3] = atomicExchange(&others[4], 6) + others[3]; atomicStore(&others[5], atomicLoad(&others[4])); }`,
  });
  const { below } = seeded(5);
  const values = new Float32Array(3000).map(() => below(2001) / 4 - 250);
  using x = gpu.upload(values), tickets = gpu.alloc("f32", values.length);
  using sums = gpu.upload(Float32Array.of(1, 0)),
    others = gpu.upload(Float32Array.of(0, NaN, -Infinity, 1, 2, 0));
  update.run(values.length, { x, tickets, sums, others });
  const expected = [1, 0];
  values.forEach((value, i) => expected[i % 2] += value);
  assert.deepEqual([...await sums.read()], expected);
  assert.deepEqual([...await others.read()], [
    1500,
    Math.min(...values),
    Math.max(...values),
    3,
    6,
    6,
  ]);
  assert.deepEqual([...(await tickets.read()).sort()], [...values.map((_, i) => i / 2)]);
});

testOnGpu("a kernel cannot read a tally or a 64-bit atomic", async (gpu) => {
  for (
    const [body, pattern] of [
      [
        "let x = dose[0];",
        /column 9: dose is a tally, which a kernel can only add to; write atomicAdd/,
      ],
      ["dose[0] += 1.0;", /column 1: dose is a tally, which a kernel can only add to/],
      [
        "let x = hits[0].lo;",
        /column 9: hits is an array of 64-bit atomics, which a kernel can only add to/,
      ],
      ["_ = atomicLoad(&hits[0]);", /column 5: .*has no atomicLoad; write atomicAdd/],
      ["let old = atomicAdd(&hits[0], 1);", /column 11: atomicAdd has no result/],
      [
        "atomicAdd(&dose[0], i);",
        /column 21: a weight is an f32 or a double, but this is u32; write double\(i\)/,
      ],
      ["atomicAdd(dose[0], 1.0);", /column 1: write this as atomicAdd\(&dose\[k\], value\)/],
      ["let p = &dose[0]; atomicAdd(p, 1.0);", /write this as atomicAdd/],
      ["atomicAdd(&hits[0], 1.5);", /ulonglong/],
    ]
  ) {
    const { message } = await errorOf(() =>
      kernel(gpu, { buffers: { dose: "tally", hits: "atomic<u64>" }, body })
    );
    assert.ok(pattern.test(message), `${body}: ${message}`);
  }
});
