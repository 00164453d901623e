import assert from "node:assert/strict";
import { awkward, viewOf } from "../support/arrays.ts";
import { ARRAYS, assertSameBits } from "../support/bits.ts";
import { roundToFloat } from "../support/exact.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

function valuesOf(type, length) {
  if (type !== "f16") return awkward(seeded(1), type, length, { hasNan: false });
  return Float16Array.from(valuesOf("f32", length), (x, at) => at % 2 ? x : (at - 50) / 7);
}

testOnGpu("copy and fill touch only their own elements, at any offset", async (gpu) => {
  for (const type of Object.keys(ARRAYS)) {
    for (const [begin, end] of [[0, 0], [0, 5], [1, 2], [3, 600], [2, 601]]) {
      const values = valuesOf(type, 601);
      using whole = gpu.upload(values);
      const view = whole.subarray(begin, end);
      using copy = view.copy();
      const value = /[iu]64/.test(type) ? 2n ** 62n + 1n : type.startsWith("f") ? -0.1 : 7;
      assert.equal(view.fill(value), view);
      assertSameBits(await copy.read(), values.slice(begin, end), `copy of ${type}`);
      assertSameBits(await whole.read(), values.fill(value, begin, end), `fill of ${type}`);
    }
  }
});

/** To nearest into floats, toward zero and saturating into integers, and wrapping between those. */
function converted(value, from, to) {
  if (to.startsWith("f")) return typeof value === "bigint" ? roundToFloat([value, 0], to) : value;
  const [bits, isSigned] = [BigInt(to.slice(1)), to.startsWith("i")];
  const [least, most] = isSigned
    ? [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n]
    : [0n, 2n ** bits - 1n];
  const whole = !from.startsWith("f")
    ? BigInt(value)
    : value < least
    ? least
    : value > most
    ? most
    : BigInt(Math.trunc(value));
  return bits === 64n ? whole : Number(BigInt.asUintN(32, whole));
}

testOnGpu("astype converts between every two types", async (gpu) => {
  for (const from of Object.keys(ARRAYS)) {
    const values = valuesOf(from, 200);
    // Just past a tie between two halves, which rounding through f32 would lose.
    if (from === "f64") values[0] = 1 + 2 ** -11 + 2 ** -40;
    const x = viewOf(gpu, values, 1);
    await Promise.all(
      Object.entries(ARRAYS).map(async ([to, Typed]) => {
        using y = x.astype(to);
        assert.notEqual(y.buffer, x.buffer);
        const expected = Typed.from(values, (value) => converted(value, from, to));
        assertSameBits(await y.read(), expected, `${from} as ${to}`, [values]);
      }),
    );
  }
});

testOnGpu("fill and astype name what is wrong", (gpu) => {
  using x = gpu.alloc("u32", 2), states = gpu.alloc("curandState", 1);
  assert.throws(() => x.fill(-1), /fills an array of u32 must be an integer .* got -1/);
  assert.throws(() => x.fill(1, 1), /at most 1 argument/);
  assert.throws(() => x.astype("float"), /astype's type must be one of .* got "float"/);
  assert.throws(() => states.fill(0), /got curandState/);
  assert.equal(states.copy().type, "curandState");
});
