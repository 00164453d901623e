import assert from "node:assert/strict";
import { kernel, struct } from "../../mod.ts";
import { errorOf, warningsOf } from "../lang/running.ts";
import { testOnGpu } from "../support/gpus.ts";

const Cell = struct("Cell", { slots: ["u32", 3] });

/** Each is in range while `k` is below the length beside it. § marks the index. */
const ACCESSES = [
  ["y[i] = table[§k];", "table", 10],
  ["y[i] = table[§i32(k)];", "table", 10],
  ["y[i] = table[§ulonglong(k)];", "table", 10],
  ["y[i] = bytes[§k];", "bytes", 5],
  ["bytes[§k] += 0;", "bytes", 5],
  ["atomicAdd(&dose[§k], 1.0);", "dose", 4],
  ["y[i] = weights[§k];", "weights", 6],
  ["y[i] = cells[0].slots[§k];", "cells[0].slots", 3],
  ["bump(&cells[§k].slots[0]);", "cells", 2],
  ["shared_words[§k] = 1;", "shared_words", 7],
  ["var own: array<double, 4>; own[§k] += 1;", "own", 4],
  ["var own = vec2u(); let p = &own; y[i] = p[§k];", "p", 2],
  ["y[i] = u32(double3()[§k]);", "double3()", 3],
];

testOnGpu("an index out of range fails the work, with its line, index and thread", async (gpu) => {
  const lines = ACCESSES.map(([text], n) => `if (which == ${n}) { ${text} }`);
  using reach = await kernel(gpu, {
    checked: true,
    tables: { table: "u32" },
    outputs: { y: "u32" },
    buffers: { bytes: "u8", dose: "tally", cells: Cell },
    params: { which: "u32", index: "u32", weights: ["u32", 6] },
    helpers:
      "var<workgroup> shared_words: array<u32, 7>; fn bump(p: ptr<storage, u32, read_write>) { *p += 1; }",
    body: ["y[i] = 0; let k = select(0, index, i == 300);", ...lines].join("\n").replaceAll(
      "§",
      "",
    ),
  });
  using table = gpu.alloc("u32", 10), y = gpu.alloc("u32", 400);
  const read = (which, index, own = table) =>
    gpu.scope(() => {
      const buffers = {
        bytes: gpu.alloc("u8", 5),
        dose: gpu.alloc("tally", 4),
        cells: gpu.alloc(Cell, 2),
      };
      reach.run(400, { table: own, y, ...buffers, which, index, weights: Array(6).fill(0) });
      return y.read();
    });
  for (const [which, [, name, length]] of ACCESSES.entries()) {
    const { message, location } = await errorOf(() => read(which, length));
    const reason =
      `in thread i = 300, the index ${length} is out of range for ${name}, which has ${length} elements`;
    assert.ok(message.includes(reason), message);
    assert.deepEqual(location, {
      part: "body",
      line: which + 2,
      column: lines[which].indexOf("§") + 1,
    });
    assert.ok((await errorOf(() => y.read())).message.includes(reason));
    y.write(new Uint32Array(400));
    assert.equal((await read(which, length - 1)).length, 400);
  }
  assert.ok((await errorOf(() => read(1, 2 ** 32 - 2))).message.includes("the index -2 is"));
  assert.ok(
    (await errorOf(() => read(0, 0, table.subarray(10)))).message.includes("which has 0 elements"),
  );
});

testOnGpu("a check changes no result, and finds a launch past an array's end", async (gpu) => {
  using spread = await kernel(gpu, {
    checked: true,
    workgroupSize: 4,
    outputs: { y: "u32" },
    tables: { limits: "u32" },
    helpers:
      `const STEPS = array(1u, 2u, 3u); const FIRST = STEPS[0]; var<workgroup> sh: array<u32, STEPS[2] + 1>;
      fn at(all: ptr<storage, array<u32>>, k: u32) -> u32 { return all[k]; }`,
    body: `
      sh[local_index] = i;
      for (var k = 0u; k < at(&limits, blockIdx.x); k++) { workgroupBarrier(); }
      y[i] = sh[3 - local_index] * STEPS[i % 3] + FIRST;`,
  });
  using y = gpu.alloc("u32", 8), limits = gpu.upload(Uint32Array.of(1, 2, 1));
  spread.launch(2, { y, limits });
  assert.deepEqual([...await y.read()], [4, 5, 4, 1, 15, 19, 6, 9]);
  spread.launch(3, { y, limits });
  assert.ok(
    /line 4, column 9: .* for y, which has 8/.test((await errorOf(() => gpu.done())).message),
  );
  spread.launch(2, { y, limits: limits.subarray(0, 1) });
  assert.ok(
    /helpers, line 2.*the index 1 is out of range for all/.test(
      (await errorOf(() => gpu.done())).message,
    ),
  );
});

testOnGpu("checked refuses a barrier that not all threads reach", async (gpu) => {
  const spec = { checked: true, body: "if (i < 3) { workgroupBarrier(); }" };
  const warnings = await warningsOf(async () => {
    const { message } = await errorOf(() => kernel(gpu, spec));
    assert.ok(/line 1, column 14: all threads must call/.test(message), message);
  });
  assert.deepEqual(warnings, []);
  assert.ok(
    /checked must be one of/.test(
      (await errorOf(() => kernel(gpu, { ...spec, checked: 1 }))).message,
    ),
  );
});
