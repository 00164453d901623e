import assert from "node:assert/strict";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { testOnGpu, withDefaultLimits } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const TYPES = { f16: Float16Array, ...TYPED_ARRAYS };
const bytesOf = (data) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

testOnGpu("seeded writes and reads of views keep every bit, in every type", async (gpu) => {
  const random = seeded(1);
  for (const [type, Typed] of Object.entries(TYPES)) {
    const noise = (length) =>
      new Typed(random.words(2 * length + 2).buffer).subarray(1, length + 1);
    const mirror = noise(301);
    using array = gpu.upload(mirror);
    assert.deepEqual([array.type, array.length], [type, 301]);
    const reads = [];
    for (let round = 0; round < 40; round++) {
      const begin = random.below(302);
      const end = Math.min(301, begin + random.pick([0, 1, 2, random.below(300)]));
      const data = noise(end - begin);
      array.subarray(begin).subarray(0, end - begin).write(data);
      mirror.set(data, begin);
      const from = random.below(302);
      reads.push([array.subarray(from).read(), mirror.slice(from)]);
    }
    for (const [read, expected] of reads) {
      assert.ok(await read instanceof Typed);
      assert.deepEqual(bytesOf(await read), bytesOf(expected));
    }
  }
});

testOnGpu("a new array is zeroed, also in a buffer that is used again", async (gpu) => {
  const first = gpu.upload(new Uint32Array(999).fill(7));
  const read = first.read();
  first[Symbol.dispose]();
  using second = gpu.alloc("u32", 999);
  assert.equal(second.buffer, first.buffer);
  assert.deepEqual(await second.read(), new Uint32Array(999));
  assert.deepEqual(await read, new Uint32Array(999).fill(7));
  assert.equal((await gpu.alloc("f64", 0).read()).length, 0);
  assert.ok(
    gpu.alloc("f32", 3, { usage: GPUBufferUsage.VERTEX }).buffer.usage & GPUBufferUsage.VERTEX,
  );
});

testOnGpu("disposing a view does nothing, and disposing its array ends it", async (gpu) => {
  const array = gpu.upload(Int32Array.of(1, 2, 3));
  const view = array.subarray(-2);
  view[Symbol.dispose]();
  assert.deepEqual([view.byteOffset, ...await view.read()], [4, 2, 3]);
  array[Symbol.dispose]();
  array[Symbol.dispose]();
  for (
    const use of [() => view.read(), () => array.write(new Int32Array(3)), () => array.subarray(1)]
  ) {
    assert.throws(use, /disposed/);
  }
  assert.notEqual(gpu.alloc("i32", 3).buffer, gpu.alloc("i32", 3).buffer);
});

testOnGpu("a wrapped buffer is shared, and outlives its array", async (gpu) => {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const buffer = gpu.device.createBuffer({ size: 8, usage });
  {
    using floats = gpu.wrap(buffer, "f32");
    floats.write(Float32Array.of(1, -2));
  }
  gpu.trim();
  assert.deepEqual([...await gpu.wrap(buffer, "u32").read()], [0x3f800000, 0xc0000000]);
  assert.throws(
    () => gpu.wrap(gpu.device.createBuffer({ size: 12, usage }), "f64"),
    /12 bytes as f64/,
  );
  assert.throws(
    () => gpu.wrap(gpu.device.createBuffer({ size: 8, usage: GPUBufferUsage.STORAGE }), "f32"),
    /COPY_SRC/,
  );
});

Deno.test("bad arguments name the value and the rule", () =>
  withDefaultLimits(async (gpu) => {
    using array = gpu.upload(Float32Array.of(1, 2));
    assert.throws(() => gpu.alloc("float", 1), /"f32".*got "float"/);
    assert.throws(() => gpu.alloc("f32", 1.5), { name: "RangeError", message: /got 1\.5/ });
    assert.throws(() => gpu.alloc("f64", 2 ** 25 + 1), /268435464 bytes.*268435456/);
    assert.throws(() => gpu.alloc("f32", 1, { usage: GPUBufferUsage.MAP_READ }), /MAP_READ/);
    assert.throws(() => gpu.upload([1, 2]), /Float32Array.*got \[1, 2\]/);
    assert.throws(() => gpu.upload(new DataView(new ArrayBuffer(4))), /typed array.*DataView/);
    assert.throws(
      () => array.write(new Float64Array(2)),
      /from a Float32Array; got .*Float64Array/,
    );
    assert.throws(() => array.write(new Float32Array(3)), /3 values.*needs 2/);
    assert.throws(() => array.subarray(0, 3), /-2 to 2; got 3/);
    assert.throws(() => array.subarray(2, 1), /begin 2 is past its end 1/);
    assert.deepEqual([...await array.read()], [1, 2]);
  }));
