import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { linkSource } from "../../src/lang/linker.ts";
import { shader } from "../../src/run/shader.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

testInBothModes("calls in a loop, on tiles of several sizes, do not race", async (gpu) => {
  const [count, rounds] = [4096 + 32, 40];
  using mix = await kernel(gpu, {
    outputs: { x: "u32" },
    params: { rounds: "u32" },
    body: `
      var v = x[i];
      for (var turn = 0u; turn < rounds; turn++) {
        v = 3u * v + tile32_shfl_u32(tile32(local_index), v, v >> 9u);
        v += tile16_ballot(tile16(local_index), (v & 64u) != 0u);
        v ^= tile4_shfl_down_u32(tile4(local_index), v, 1u) >> 3u;
      }
      x[i] = v;`,
  });
  let expected = seeded(1).words(count);
  using x = gpu.upload(expected);
  mix.run(count, { x, rounds });
  for (let turn = 0; turn < rounds; turn++) {
    const ballot = (all, first) =>
      all.subarray(first, first + 16).reduce((mask, v, rank) => mask | ((v >>> 6) & 1) << rank, 0);
    expected = expected
      .map((v, i, all) => 3 * v + all[i - i % 32 + (v >>> 9) % 32])
      .map((v, i, all) => v + ballot(all, i - i % 16))
      .map((v, i, all) => v ^ (all[i % 4 < 3 ? i + 1 : i] >>> 3));
  }
  assert.deepEqual(await x.read(), expected);
});

testInBothModes("a thread_group knows its tile, and sync orders memory", async (gpu) => {
  using reverse = await kernel(gpu, {
    outputs: { x: "u32", y: "u32" },
    workgroupSize: 64,
    helpers: `
      var<workgroup> posted: array<u32, 64>;
      fn mirror(g: thread_group) -> u32 { return group_size(g) - 1u - 2u * group_thread_rank(g); }`,
    body: `
      let t = tile16(local_index);
      let g = tile16_group(t);
      posted[local_index] = i;
      tile16_sync(t);
      x[i] = posted[local_index + mirror(g)];
      group_sync(g);
      y[i] = x[i ^ 1u] + 1000u * tile16_size(t);`,
  });
  using x = gpu.alloc("u32", 144);
  using y = gpu.alloc("u32", 144);
  reverse.run(144, { x, y });
  assert.deepEqual(await y.read(), new Uint32Array(144).map((_, i) => (i ^ 14) + 16000));
});

testOnGpu("a kernel's count and workgroup must be whole tiles", async (gpu) => {
  const spec = { outputs: { x: "u32" }, body: "x[i] = tile8_thread_rank(tile8(local_index));" };
  await assert.rejects(kernel(gpu, { ...spec, workgroupSize: 12 }), /multiple of the tile size, 8/);
  using ranks = await kernel(gpu, spec);
  using x = gpu.alloc("u32", 12);
  assert.throws(() => ranks.run(12, { x }), /multiple of the tile size, 8; got 12/);
});

testOnGpu("tiles use subgroups only where they fit in the smallest", (gpu) => {
  const target = { ...contextOf(gpu).target, subgroupMinSize: 8, subgroupMaxSize: 32 };
  const linked = (name) => linkSource(`fn f() { ${name}(); }`, target, 64).code;
  assert.doesNotMatch(linked("tile8_reduce_add_u32"), /workgroupBarrier/);
  assert.doesNotMatch(linked("tile16_shfl_u32"), /subgroupShuffle/);
});

testOnGpu("tiles find their lanes when the driver may pick the subgroup width", async (gpu) => {
  const context = contextOf(gpu);
  const subgroupMinSize = Math.min(4, context.target.subgroupMinSize);
  const widest = { ...context.target, subgroupMinSize, subgroupMaxSize: 128 };
  const lanes = shader(() => ({
    label: "lanes",
    arrays: { out: { type: "u32", access: "write" } },
    workgroupSize: 64,
    main: `let i = local_index;
      out[i] = 16u * tile4_shfl_u32(tile4(i), i, 2u) + tile4_ballot(tile4(i), i % 5u == 0u);`,
    link: (bindings, rest) => linkSource(bindings + rest, widest, 64).code,
  }));
  using out = gpu.alloc("u32", 64);
  context.dispatch(lanes(), 1, { out });
  const ballot = (first) => (1 << (5 - first % 5) % 5) & 15;
  const expected = new Uint32Array(64).map((_, i) => 16 * ((i & ~3) + 2) + ballot(i & ~3));
  assert.deepEqual(await out.read(), expected);
});
