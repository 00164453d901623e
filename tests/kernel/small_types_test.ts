import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { errorOf } from "../lang/running.ts";
import { testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const INTEGERS = { u8: Uint8Array, i8: Int8Array, u16: Uint16Array, i16: Int16Array };

testOnGpu("small arrays are written and read at any offset", async (gpu) => {
  const random = seeded(8);
  for (const [type, Typed] of Object.entries(INTEGERS)) {
    const mirror = new Typed(11).map(random.word);
    using array = gpu.upload(mirror);
    assert.equal(array.type, type);
    const reads = Array.from({ length: 30 }, () => {
      const [begin, end] = [random.below(12), random.below(12)].sort((a, b) => a - b);
      const part = mirror.subarray(begin, end);
      part.set(part.map(random.word));
      array.subarray(begin, end).write(part);
      return [array.read(), [...mirror], array.subarray(begin).read(), [...mirror.subarray(begin)]];
    });
    for (const [all, expected, end, expectedEnd] of reads) {
      assert.deepEqual([[...await all], [...await end]], [expected, expectedEnd], type);
    }
  }
  using pixels = gpu.upload(Uint8ClampedArray.of(1, 255, 3));
  assert.deepEqual([...await pixels.read()], [1, 255, 3]);
});

testOnGpu(
  "neighbouring small elements are written at once, and wrap as JavaScript's do",
  async (gpu) => {
    const random = seeded(9);
    for (const [type, Typed] of Object.entries(INTEGERS)) {
      using update = await kernel(gpu, {
        inputs: { x: type },
        outputs: { y: type, z: type },
        helpers:
          "var<private> calls = 0u; fn next(k: u32) -> u32 { calls++; return k + calls - 1; }",
        body: `
        y[i] = x[arrayLength(&x) - 1 - i] * 300 + x[i32(i)] / 2;
        for (var k = 0; k < 2; (z[ulonglong(i)])++) { k++; }
        z[next(i)] -= y[i] >> 1;
        z[i] <<= 1;
        if (i == 0) { y[arrayLength(&y)] = 9; y[i32(i) - 1] = 9; }`,
      });
      const n = 1001;
      const all = new Typed(3 * n + 20).map(random.word);
      const [x, y, z] = [1, n + 6, 2 * n + 13].map((begin) => [begin, begin + n]);
      using array = gpu.upload(all);
      update.run(n, { x: array.subarray(...x), y: array.subarray(...y), z: array.subarray(...z) });
      for (let i = 0; i < n; i++) {
        all[y[0] + i] = all[x[1] - 1 - i] * 300 + Math.trunc(all[x[0] + i] / 2);
        all[z[0] + i] += 2 - (all[y[0] + i] >> 1);
        all[z[0] + i] <<= 1;
      }
      assert.deepEqual([...await array.read()], [...all], type);
    }
  },
);

testOnGpu("small arrays are filled, copied and converted at any offset", async (gpu) => {
  const random = seeded(7);
  for (const [type, Typed] of Object.entries(INTEGERS)) {
    const mirror = new Typed(23).map(random.word);
    using array = gpu.upload(mirror);
    for (const [begin, end] of [[1, 2], [3, 18], [4, 4], [8, 23]]) {
      const [value] = new Typed([random.word()]);
      array.subarray(begin, end).fill(value);
      mirror.fill(value, begin, end);
      using copy = array.subarray(begin).copy(), floats = array.subarray(begin).astype("f32");
      const expected = [...mirror.subarray(begin)];
      const found = await Promise.all(
        [array, copy, floats].map(async (each) => [...await each.read()]),
      );
      assert.deepEqual(found, [[...mirror], expected, expected], type);
    }
    assert.ok(
      /must be an integer from .*got 65536/.test((await errorOf(() => array.fill(65536))).message),
    );
  }
});

testOnGpu("many threads may store one value in one small element", async (gpu) => {
  using mark = await kernel(gpu, { buffers: { seen: "u8" }, body: "seen[i % 3] = 0x35 + i % 3;" });
  using seen = gpu.upload(Uint8Array.of(0x0f, 0xf0, 0xff, 7));
  mark.run(6000, { seen });
  assert.deepEqual([...await seen.read()], [0x35, 0x36, 0x37, 7]);
});

testOnGpu("every half is read exactly, and an f32 is stored as the nearest", async (gpu) => {
  using scale = await kernel(gpu, {
    outputs: { halves: "f16", floats: "f32" },
    body: "floats[i] = halves[i]; halves[i] *= 1.75;",
  });
  const given = new Float16Array(new Uint16Array(65536).map((_, bits) => bits).buffer).subarray(1);
  using halves = gpu.upload(given), floats = gpu.alloc("f32", given.length);
  scale.run(given.length, { halves, floats });
  assert.deepEqual([...await floats.read()], [...given]);
  assert.deepEqual([...await halves.read()], [...given.map((x) => x * 1.75)]);
});

testOnGpu("what a small array cannot do is refused at its place", async (gpu) => {
  for (
    const [body, pattern] of [
      ["let p = &b[i];", /column 9: b is an array of u8, which no pointer can reach/],
      ["let all = b;", /column 11: b is an array of u8; take one element/],
      ["atomicAdd(&b[0], 1u);", /column 1: b is an array of u8, which has no atomicAdd/],
      ["b[0] = 1.5f;", /column 8: .*u32/],
      ["t[i] = 1u;", /column 1: .*read-only/],
    ]
  ) {
    const { message } = await errorOf(() =>
      kernel(gpu, { buffers: { b: "u8" }, tables: { t: "u8" }, body })
    );
    assert.ok(pattern.test(message), message);
  }
  using two = await kernel(gpu, { buffers: { a: "u8", b: "u8" }, body: "a[0] = 1; b[0] = 2;" });
  using bytes = gpu.alloc("u8", 8);
  const { message } = await errorOf(() =>
    two.run(1, { a: bytes.subarray(0, 2), b: bytes.subarray(2) })
  );
  assert.ok(/a and b overlap.*4-byte word/.test(message), message);
});
