import assert from "node:assert/strict";
import { kernel, literal } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const SPECIAL = [0, -0, 1, -1, 0.05, 1e-45, 5e-324, 2 ** -126, 3.4028235e38, 1e39, -Infinity, NaN];

testInBothModes("a literal is exactly its value, in every type", async (gpu) => {
  const noise = () => seeded(1).words(24).buffer;
  const cases = {
    f32: Float32Array.from([...SPECIAL, ...new Float32Array(noise())]),
    f64: Float64Array.from([...SPECIAL, ...new Float64Array(noise())]),
    i32: Int32Array.of(0, -1, 2 ** 31 - 1, -(2 ** 31)),
    u32: Uint32Array.of(0, 2 ** 31, 2 ** 32 - 1),
    i64: BigInt64Array.of(-1n, 2n ** 63n - 1n, -(2n ** 63n)),
    u64: BigUint64Array.of(0n, 2n ** 32n, 2n ** 64n - 1n),
  };
  for (const [type, values] of Object.entries(cases)) {
    const body = [...values].map((value, n) => `out[${n}] = ${literal(value, type)};`).join("\n");
    using write = await kernel(gpu, { buffers: { out: type }, body });
    using out = gpu.alloc(type, values.length);
    write.run(1, { out });
    assert.deepEqual([...await out.read()], [...values]);
  }
});

Deno.test("a half is its bits, and a value that does not fit is refused", () => {
  assert.equal(literal(-2, "f16"), "0x0000c000u");
  assert.throws(() => literal(-1, "u32"), /0 to 4294967295; got -1/);
  assert.throws(() => literal(0.5, "i32"), /got 0\.5/);
  assert.throws(() => literal(2n ** 63n, "i64"), /9223372036854775808/);
  assert.throws(() => literal("1); evil(", "f32"), /must be a number/);
  assert.throws(() => literal(1, "float"), /got "float"/);
});
