import assert from "node:assert/strict";
import { scan } from "../../mod.ts";
import { awkward, testEachType, viewOf } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { testOnGpu } from "../support/gpus.ts";
import { scanOf } from "../support/scans.ts";
import { seeded } from "../support/seeded.ts";

async function checkScans(x, values, op) {
  for (const name of ["inclusive", "exclusive"]) {
    using found = scan[name](x, { op });
    const what = `${name} ${op} of ${values.length}`;
    assertSameBits(await found.read(), scanOf(values, x.type, op, name), what, [values]);
  }
}

testEachType("scans of views match JavaScript's", async (gpu, type) => {
  const random = seeded(1);
  const isFloat = type.startsWith("f");
  for (const length of [0, 1, 6, 131, 2 * 2 ** 15 + 4099]) {
    const values = awkward(random, type, length);
    if (isFloat && length === 6) values.set([NaN, NaN, -0, 0]);
    for (const op of ["min", "max", "add"]) {
      // A long sum of random bits would be NaN nearly from the start.
      if (isFloat && op === "add" && length > 6) {
        values.forEach((_, at) => values[at] = (random.unit() - 0.5) * 2 ** random.below(40));
      }
      await checkScans(viewOf(gpu, values, 1), values, op);
    }
  }
});

testOnGpu("float sums keep subnormals, signed zeros and infinities", async (gpu) => {
  for (const [type, tiny] of [["f32", 2 ** -149], ["f64", 2 ** -1074]]) {
    const values = TYPED_ARRAYS[type].of(
      -0,
      -0,
      tiny,
      2 * tiny,
      -4 * tiny,
      Infinity,
      1,
      -Infinity,
      1,
    );
    const expected = [-0, -0, tiny, 3 * tiny, -tiny, Infinity, Infinity, NaN, NaN];
    assert.deepEqual([...await scan.inclusive(viewOf(gpu, values, 1)).read()], expected);
  }
});

testOnGpu("sums of weights never fall, stand still at a zero, and stay accurate", async (gpu) => {
  const random = seeded(2);
  const values = new Float64Array(3 * 2 ** 15 + 5)
    .map(() => random.pick([0, 1, 2 ** -30, 2 ** -45]) * random.unit());
  using x = gpu.upload(values);
  const sums = await scan.inclusive(x, { out: x }).read();
  assertSameBits(sums, scanOf(values, "f64", "add"), "the scan of an aligned array, in place");
  let exact = 0n;
  values.forEach((value, at) => {
    const before = sums[at - 1] ?? 0;
    assert.ok(value === 0 ? sums[at] === before : sums[at] >= before, `at ${at}`);
    exact += BigInt(value * 2 ** 100);
    assert.ok(Math.abs(sums[at] - Number(exact) / 2 ** 100) <= 1e-14 * sums[at], `at ${at}`);
  });
});

testOnGpu("f32 sums go on past 2^24", async (gpu) => {
  const values = new Float32Array(2 ** 16).fill(1).fill(2 ** 24, 0, 1);
  const sums = await scan.inclusive(gpu.upload(values)).read();
  assertSameBits(sums, values.map((_, at) => 2 ** 24 + at), "scan");
});

testOnGpu("a scan names what is wrong", (gpu) => {
  using x = gpu.alloc("f32", 4);
  assert.throws(() => scan.inclusive(x, { op: "mul" }), /op of scan.inclusive .* got "mul"/);
  assert.throws(() => scan.exclusive(x, { out: x.subarray(1) }), /has length 3, and needs 4/);
  assert.throws(() => scan.exclusive(x, { out: x.astype("f64") }), /array of f32; got f64/);
  assert.throws(() => scan.inclusive(x.subarray(1), { out: x.subarray(0, 3) }), /partly overlaps/);
  assert.throws(() => scan.inclusive(gpu.alloc("f16", 2)), /got f16/);
});
