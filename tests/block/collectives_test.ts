import assert from "node:assert/strict";
import { kernel, link, LinkError, monteCarlo } from "../../mod.ts";
import { testEachType } from "../support/arrays.ts";
import { assertSameBits } from "../support/bits.ts";
import { TYPED_ARRAYS } from "../support/elements.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { collectivesOf, inputOf } from "../support/tiles.ts";

/** What `result(block, rank)` gives each thread, in blocks of `size` and a last one of the rest. */
function byBlock(values, size, result) {
  return values.map((_, i) => {
    const rank = i % size;
    const value = result([...values.subarray(i - rank, i - rank + size)], rank);
    return Number.isNaN(value) ? NaN : value;
  });
}

async function checkCollectives(gpu, type, size, values, names) {
  const { length } = values;
  using all = await kernel(gpu, {
    inputs: { x: type },
    buffers: { out: type },
    workgroupSize: size,
    body: names.map((name, k) => `out[${k * length} + i] = block_${name}(x[i]);`).join("\n"),
  });
  using x = gpu.upload(values);
  using out = gpu.alloc(type, names.length * length);
  all.run(length, { x, out });
  const found = await out.read();
  names.forEach((name, k) => {
    const expected = byBlock(values, size, collectivesOf(type)[name]);
    const what = `block_${name} of ${size} ${type}`;
    assertSameBits(found.subarray(k * length, (k + 1) * length), expected, what, [values]);
  });
}

const SIZES = { f32: 32, f64: 13, i32: 100, u32: 7, i64: 65, u64: 52 };

testEachType("each collective follows the documented tree", async (gpu, type) => {
  const values = inputOf(type, SIZES[type] * Math.ceil(256 / SIZES[type]));
  await checkCollectives(gpu, type, SIZES[type], values, Object.keys(collectivesOf(type)));
}, ["f64", "i64"]);

testInBothModes("a block has any size, and the threads left over are one more", async (gpu) => {
  const { maxComputeInvocationsPerWorkgroup: limit } = gpu.device.limits;
  const { unit } = seeded(2);
  for (const [size, count] of [[1, 3], [3, 8], [129, 129 + 33], [limit, limit]]) {
    const values = new Float32Array(count).map(() => unit() - 0.3);
    await checkCollectives(gpu, "f32", size, values, ["reduce_add", "exclusive_scan"]);
  }
});

testInBothModes("a broadcast moves bits untouched, from any rank", async (gpu) => {
  const types = Object.keys(TYPED_ARRAYS);
  using shift = await kernel(gpu, {
    outputs: Object.fromEntries(types.map((type) => [`x_${type}`, type])),
    workgroupSize: 50,
    body: types.map((type) => `x_${type}[i] = block_broadcast(x_${type}[i], local_index + 17);`)
      .join("\n"),
  });
  const arrays = types.map((type) => gpu.upload(inputOf(type, 250)));
  shift.run(250, Object.fromEntries(arrays.map((x) => [`x_${x.type}`, x])));
  for (const x of arrays) {
    const [given, expected] = [inputOf(x.type, 250), new TYPED_ARRAYS[x.type](250)];
    for (let first = 0; first < 250; first += 50) {
      expected.set(given.subarray(first + 17, first + 50), first);
      expected.set(given.subarray(first, first + 17), first + 33);
    }
    assertSameBits(await x.read(), expected, `block_broadcast of ${x.type}`);
    x.dispose();
  }
});

testInBothModes("a reduction may decide a loop, and calls in a row do not race", async (gpu) => {
  using mix = await kernel(gpu, {
    outputs: { x: "u32" },
    workgroupSize: 72,
    helpers:
      "fn mixed(v: u32) -> u32 { return block_inclusive_scan(v) ^ block_exclusive_scan(~v); }",
    body: `var v = x[i];
      for (var turn = 0u; block_reduce_max(turn + local_index) < 100u; turn++) {
        v = mixed(v) + shfl_xor(tile8(local_index), v, 1);
      }
      x[i] = v;`,
  });
  let expected = seeded(3).words(72 * 20);
  using x = gpu.upload(expected);
  mix.run(x.length, { x });
  for (let turn = 0; turn + 71 < 100; turn++) {
    let [upTo, before] = [0, 0];
    expected = expected.map((v, i, all) => {
      if (i % 72 === 0) upTo = before = 0;
      const mixed = (upTo += v) ^ before;
      before += ~v;
      return mixed + all[i ^ 1];
    });
  }
  assert.deepEqual(await x.read(), expected);
});

testOnGpu("block calls that could give wrong values are refused", async (gpu) => {
  const ofBody = (body) => kernel(gpu, { outputs: { x: "f32" }, body });
  await assert.rejects(ofBody("if (i > 3) { x[i] = block_reduce_add(x[i]); }"), /together/);
  await assert.rejects(ofBody("x[i] = block_reduce_add(vec2f(x[i])).x;"), /cannot take vec2f/);
  await assert.rejects(
    monteCarlo(gpu, { outputs: { a: "f32" }, body: "a = block_reduce_add(a);" }),
    LinkError,
  );
  const linked = (size, options) =>
    link(
      `override N = 8; @compute @workgroup_size(${size}) fn main() { _ = block_reduce_add(1u); }`,
      gpu,
      options,
    );
  assert.throws(() => linked("48"), /pass workgroupSize: 48 to link/);
  assert.throws(() => linked("8, 6", { workgroupSize: 48 }), /one-dimensional/);
  assert.throws(() => linked("N", { workgroupSize: 8 }), /is a constant/);
  const module = gpu.device.createShaderModule({ code: linked("48, 1", { workgroupSize: 48 }) });
  assert.deepEqual((await module.getCompilationInfo()).messages, []);
});

testOnGpu("a user's own block_reduce_add wins", async (gpu) => {
  using own = await kernel(gpu, {
    outputs: { x: "u32" },
    helpers: "fn block_reduce_add(v: u32) -> u32 { return v + 7; }",
    body: "x[i] = block_reduce_add(i) + block_reduce_max(i);",
  });
  using x = gpu.alloc("u32", 3);
  own.run(3, { x });
  assert.deepEqual(await x.read(), Uint32Array.of(9, 10, 11));
});
