// Transposes a matrix through tiles of shared memory, so that both reads and writes run along rows.

import { type Gpu, kernel } from "../../mod.ts";
import { type Finding, report } from "../support/findings.ts";

export const TILE = 32;

export const TRANSPOSE = {
  workgroupSize: [TILE, 8],
  inputs: { matrix: "f32" },
  outputs: { turned: "f32" },
  params: { rows: "u32", columns: "u32" },
  // The spare column puts the elements of each column in different banks.
  helpers: "var<workgroup> tile: array<array<f32, 33>, 32>;",
  body: `
    var x = blockIdx.x * 32 + threadIdx.x;
    var y = blockIdx.y * 32 + threadIdx.y;
    for (var k = 0u; k < 32; k += 8) {
      if (x < columns && y + k < rows) { tile[threadIdx.y + k][threadIdx.x] = matrix[(y + k) * columns + x]; }
    }
    workgroupBarrier();
    x = blockIdx.y * 32 + threadIdx.x;
    y = blockIdx.x * 32 + threadIdx.y;
    for (var k = 0u; k < 32; k += 8) {
      if (x < rows && y + k < columns) { turned[(y + k) * rows + x] = tile[threadIdx.x][threadIdx.y + k]; }
    }`,
} as const;

export async function transpose(gpu: Gpu): Promise<Finding[]> {
  const [rows, columns] = [1000, 777];
  using turn = await kernel(gpu, TRANSPOSE);
  using matrix = gpu.upload(new Float32Array(rows * columns).map((_, at) => at));
  using turned = gpu.alloc("f32", rows * columns);
  turn.launch([Math.ceil(columns / TILE), Math.ceil(rows / TILE)], {
    matrix,
    turned,
    rows,
    columns,
  });

  const right = (await turned.read()).filter((value, at) =>
    value === at % rows * columns + Math.floor(at / rows)
  );
  return [{
    name: "Elements in place",
    value: right.length,
    expected: rows * columns,
    source: "all",
    tolerance: 0,
  }];
}

if (import.meta.main) await report(transpose);
