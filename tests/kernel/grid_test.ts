import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { errorOf, outputOf, warningsOf } from "../lang/running.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

const full = (shape) => [shape, 1, 1].flat().slice(0, 3);
const countOf = (shape) => full(shape).reduce((a, b) => a * b);
const placeOf = (flat, [x, y]) => [flat % x, Math.floor(flat / x) % y, Math.floor(flat / (x * y))];

/** Each thread stores CUDA's four vectors, as a helper sees them through a pointer. */
const PLACES = {
  buffers: { out: "u32" },
  helpers: `
    struct Row { words: array<u32, 13> }
    fn put(words: ptr<function, array<u32, 13>>) {
      let all = array(threadIdx, blockIdx, blockDim, gridDim);
      for (var k = 0; k < 12; k++) { words[k] = all[k / 3][k % 3]; }
    }
    fn row() -> Row { var made: Row; put(&made.words); return made; }`,
  body: `
    var own = row();
    own.words[12] = local_index + 1000 * u32(any(blockIdx != vec3u(own.words[3], own.words[4], own.words[5])));
    for (var k = 0u; k < 13; k++) { out[13 * i + k] = own.words[k]; }`,
};

function expectedPlaces(grid, block, threads) {
  const size = countOf(block);
  return Array.from({ length: threads }, (_, i) => [
    placeOf(i % size, full(block)),
    placeOf(Math.floor(i / size), full(grid)),
    full(block),
    full(grid),
    i % size,
  ]).flat(2);
}

testOnGpu("a launch gives each thread CUDA's indices, in the body and in helpers", async (gpu) => {
  const cases = [
    [5, [3, [2, 3], [1, 1, 2], 0, [4, 0]]],
    [[4, 3], [[3, 2]]],
    [[2, 3, 5], [[2, 3, 2]]],
    [[1], [65537, [2, 65536], [1, 1, 65536]]],
  ];
  for (const [workgroupSize, grids] of cases) {
    using places = await kernel(gpu, { ...PLACES, workgroupSize });
    for (const grid of grids) {
      const threads = countOf(grid) * countOf(workgroupSize);
      using out = gpu.alloc("u32", 13 * threads);
      places.launch(grid, { out });
      const [found, expected] = [await out.read(), expectedPlaces(grid, workgroupSize, threads)];
      assert.equal(
        expected.findIndex((word, at) => word !== found[at]),
        -1,
        `${grid} of ${workgroupSize}`,
      );
    }
  }
});

testOnGpu("a short body runs once for each thread of a large launch", async (gpu) => {
  using stamp = await kernel(gpu, {
    workgroupSize: 4,
    buffers: { out: "u32" },
    body: `
      if (i % 7 == 0) { return; }
      out[i] += 1 + dot(blockIdx, vec3u(4, 5, 6)) + threadIdx.x + gridDim.x;`,
  });
  const run = (count) => [[Math.ceil(count / 4), 1, 1], count, (out) => stamp.run(count, { out })];
  const launch = (grid) => [grid, 4 * countOf(grid), (out) => stamp.launch(grid, { out })];
  for (
    const [grid, threads, start] of [
      run(2 ** 21 + 13),
      launch([37, 4000, 4]),
      launch([33, 65537, 1]),
    ]
  ) {
    using out = gpu.alloc("u32", threads + 64);
    start(out);
    const wrong = (await out.read()).findIndex((found, i) => {
      const [x, y, z] = placeOf(i >> 2, grid);
      return found !==
        (i % 7 === 0 || i >= threads ? 0 : 1 + 4 * x + 5 * y + 6 * z + i % 4 + grid[0]);
    });
    assert.equal(wrong, -1, `${grid}`);
  }
});

testOnGpu("run gives the same indices, to the threads that are left over too", async (gpu) => {
  for (const before of ["", "workgroupBarrier();"]) {
    const options = { ...PLACES, workgroupSize: [8, 1], count: 21 };
    delete options.body;
    assert.deepEqual(
      await outputOf(gpu, "u32", 13 * 21, before + PLACES.body, options),
      expectedPlaces(3, 8, 21),
    );
  }
});

testInBothModes("a launch fills shared memory with whole blocks", async (gpu) => {
  using reverse = await kernel(gpu, {
    workgroupSize: 64,
    tables: { table: "u32" },
    outputs: { y: "u32" },
    params: { n: "u32" },
    helpers: "var<workgroup> sh: array<u32, 64>;",
    body: `
      sh[local_index] = table[local_index]; workgroupBarrier();
      if (i < n) { y[i] = sh[63 - local_index]; }`,
  });
  using table = gpu.upload(new Uint32Array(64).map((_, k) => k * k));
  using y = gpu.alloc("u32", 70);
  reverse.launch(2, { table, y, n: 70 });
  assert.deepEqual([...await y.read()], Array.from({ length: 70 }, (_, i) => (63 - i % 64) ** 2));
});

testInBothModes(
  "blockIdx and gridDim may decide barriers and tiles, in helpers too",
  async (gpu) => {
    const helpers = `fn strided() -> u32 {
    var sum = 0u;
    for (var row = blockIdx.y; row < 5; row += gridDim.y) { sum += block_reduce_add(row * threadIdx.y); }
    return sum + reduce_add(tile4(threadIdx.x + 4 * threadIdx.y), threadIdx.x);
  }`;
    const body = "if (blockIdx.x == 1) { return; } workgroupBarrier(); out[i] = strided();";
    const warnings = await warningsOf(async () => {
      using sums = await kernel(gpu, {
        workgroupSize: [4, 3],
        buffers: { out: "u32" },
        helpers,
        body,
      });
      using out = gpu.alloc("u32", 48);
      sums.launch([2, 2], { out });
      const expected = [12 * (0 + 2 + 4) + 6, 0, 12 * (1 + 3) + 6, 0].flatMap((sum) =>
        Array(12).fill(sum)
      );
      assert.deepEqual([...await out.read()], expected);
    });
    assert.deepEqual(warnings, []);
    const error = await errorOf(() =>
      kernel(gpu, { body: "if (threadIdx.y == 0) { _ = block_reduce_add(1); }" })
    );
    assert.ok(/line 1, column 29: all threads must/.test(error.message), error.message);
  },
);

testOnGpu("CUDA's names yield to the user's own", async (gpu) => {
  const options = {
    params: { gridDim: "u32" },
    values: { gridDim: 7 },
    helpers:
      "const blockDim = 20u; fn threadIdx() -> u32 { return 300 + gridDim; } struct curandStateXORWOW { a: u32 }",
  };
  const body =
    "let blockIdx = 4000u; out[0] = blockIdx + threadIdx() + blockDim + curandStateXORWOW(50000).a;";
  assert.deepEqual(await outputOf(gpu, "u32", 1, body, options), [54327]);
});

testOnGpu("a bad block or grid is refused with its value and the limit", async (gpu) => {
  const refuses = async (work, pattern) => {
    const { message } = await errorOf(work);
    assert.ok(pattern.test(message), message);
  };
  for (
    const [workgroupSize, pattern] of [
      [[], /from 1 to 3 dimensions; got 0/],
      [[1, 1, 1, 2], /from 1 to 3 dimensions; got 4/],
      [[4, 0], /workgroupSize's y must be an integer from 1 to \d+; got 0/],
      [[4, 2, 1.5], /z must be an integer.*got 1.5/],
      [[4, undefined], /y must be a number; got undefined/],
      [[64, 64], /\[64, 64\] is 4096 threads; the limit on this device is \d+/],
      ["16", /must be a number; got "16"/],
    ]
  ) await refuses(() => kernel(gpu, { workgroupSize, body: "" }), pattern);

  using square = await kernel(gpu, {
    workgroupSize: [16, 16],
    buffers: { out: "u32" },
    body: "out[0] = 1;",
  });
  using out = gpu.alloc("u32", 1);
  await refuses(() => square.run(1, { out }), /one-dimensional.*\[16, 16, 1\]; use launch/);
  for (
    const [grid, pattern] of [
      [[2, -1], /A grid's y must be an integer from 0 to 4294967295; got -1/],
      [2.5, /got 2.5/],
      [{ x: 1 }, /must be a number/],
      [[1, 1, 1, 1], /dimensions; got 4/],
      [
        [4096, 4096],
        /\[4096, 4096, 1\] blocks of 256 is 4294967296 threads; the limits are 4294967295 threads/,
      ],
    ]
  ) await refuses(() => square.launch(grid, { out }), pattern);
  await refuses(() => square.launch(1, { out }, 0), /at most 2 arguments/);
  assert.deepEqual([...await out.read()], [0]);
});
