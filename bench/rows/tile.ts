import assert from "node:assert/strict";
import {
  type Gpu,
  type GpuArray,
  kernel,
  reduce,
  type ScalarType,
  tile,
  type TileSize,
} from "../../mod.ts";
import { bytesOf } from "../../src/gpu/types.ts";
import { type Area, portably, type Row } from "../row.ts";

/** An array of `bytes` that counts 0 to 255 over and over, after `skip` other elements. */
async function ramp<T extends ScalarType>(
  gpu: Gpu,
  type: T,
  bytes: number,
  skip: number,
): Promise<GpuArray<T>> {
  const value = { f32: "f32(k)", f64: "float2double(f32(k))", u64: "ull(k)" }[type as string] ??
    "k";
  using fill = await kernel(gpu, {
    outputs: { x: type as ScalarType },
    body: `let k = (i - ${skip}u) % 256u; x[i] = ${value};`,
  });
  const x = gpu.alloc(type, skip + bytes / bytesOf(type));
  fill.run(x.length, { x });
  return x;
}

/** A tile call, whose last element on a ramp is `last`. */
function tileRow<T extends ScalarType>(
  name: string,
  type: T,
  last: number,
  call: (x: GpuArray<T>, out: GpuArray<T>) => unknown,
  skip: number = 0,
): Row {
  return {
    name: `${name} ${type}`,
    peer: "copy",
    target: 0.9,
    async prepare(gpu, bytes, cleanup) {
      const x = cleanup.use(await ramp(gpu, type, bytes, skip)).subarray(skip);
      const out = cleanup.use(gpu.alloc(type, x.length));
      return {
        amount: 2 * bytes,
        run: () => call(x, out),
        check: async () => assert.equal(Number((await out.subarray(-1).read())[0]), last),
      };
    },
  };
}

/** A reduction, arranged to give `expected` on a ramp. */
function reduceRow(
  name: string,
  type: ScalarType,
  expected: number,
  call: (x: GpuArray<ScalarType>) => Promise<number>,
  skip: number = 0,
  together: number = 16,
): Row {
  return {
    name: `reduce.${name} ${type}, ${
      together === 1 ? "one awaited call" : `${together} calls to a read`
    }`,
    peer: "copy",
    async prepare(gpu, bytes, cleanup) {
      const x = cleanup.use(await ramp(gpu, type, bytes, skip)).subarray(skip);
      // Deno's wait for a result varies by a millisecond, which is three calls on an H100.
      const calls = gpu.info.software ? 1 : together;
      return {
        amount: calls * bytes,
        isTimedWhole: together === 1,
        run: () => Promise.all(Array.from({ length: calls }, () => call(x))),
        check: async () => assert.equal(await call(x), expected),
      };
    },
  };
}

const sumRow = (type: ScalarType, skip?: number, together?: number): Row =>
  reduceRow(
    "sum",
    type,
    127.5,
    async (x) => Number(await reduce.sum(x)) / x.length,
    skip,
    together,
  );

const matchRow = (size: TileSize, skip?: number): Row =>
  tileRow(
    `tile(${size}).match_any`,
    "u32",
    2 ** (size - 1),
    (x, out) => tile(size).match_any(x, out),
    skip,
  );

const scanRow = (skip?: number): Row =>
  tileRow(
    "tile(32).exclusive_scan",
    "f32",
    7409,
    (x, out) => tile(32).exclusive_scan(x, out),
    skip,
  );

/** A row on a view that starts one element in, which cannot be moved in packs. */
function unaligned(rowAt: (skip: number) => Row): Row {
  const row = rowAt(1);
  return { ...row, name: `${row.name}, unaligned view`, target: undefined };
}

const withoutSubgroups = (row: Row): Row => (
  { ...row, name: `${row.name}, workgroup memory`, without: ["subgroups"], target: undefined }
);

const shuffleDown = tileRow(
  "tile(8).shfl_down",
  "f32",
  255,
  (x, out) => tile(8).shfl_down(x, 1, out),
);

const tileArea: Area = {
  name: "tile",
  unit: "GB/s read and written",
  peers: ["copy"],
  rows: [
    shuffleDown,
    tileRow("tile(16).shfl_up", "u32", 252, (x, out) => tile(16).shfl_up(x, 3, out)),
    tileRow("tile(8).shfl_xor", "f64", 250, (x, out) => tile(8).shfl_xor(x, 5, out)),
    tileRow("tile(32).shfl", "u64", 227, (x, out) => tile(32).shfl(x, 3, out)),
    tileRow("tile(8).ballot", "u32", 255, (x, out) => tile(8).ballot(x, out)),
    tileRow("tile(32).all", "u32", 1, (x, out) => tile(32).all(x, out)),
    matchRow(8),
    matchRow(32),
    tileRow("tile(8).reduce add", "f32", 2012, (x, out) => tile(8).reduce(x, "add", out)),
    tileRow("tile(32).reduce add", "f32", 7664, (x, out) => tile(32).reduce(x, "add", out)),
    tileRow("tile(32).reduce max", "f32", 255, (x, out) => tile(32).reduce(x, "max", out)),
    tileRow("tile(16).reduce min", "u64", 240, (x, out) => tile(16).reduce(x, "min", out)),
    scanRow(),
    tileRow("tile(32).inclusive_scan", "f64", 7664, (x, out) => tile(32).inclusive_scan(x, out)),
    withoutSubgroups(shuffleDown),
    withoutSubgroups(scanRow()),
    unaligned(scanRow),
    unaligned((skip) => matchRow(32, skip)),
  ],
};

const reduceArea: Area = {
  name: "reduce",
  unit: "GB/s read",
  peers: ["copy"],
  rows: [
    ...(["f32", "f64", "u32", "u64"] as const).map((type) => ({ ...sumRow(type), target: 0.9 })),
    sumRow("f32", 0, 1),
    reduceRow("max", "f32", 255, async (x) => Number(await reduce.max(x))),
    reduceRow("moments", "f32", 127.5, async (x) => (await reduce.moments(x)).mean),
    reduceRow("moments", "f64", 127.5, async (x) => (await reduce.moments(x)).mean),
    reduceRow("histogram", "f32", 1 / 64, async (x) => {
      return (await reduce.histogram(x, { min: 0, max: 256, bins: 64 }))[63] / x.length;
    }),
    unaligned((skip) => sumRow("f32", skip)),
    portably(sumRow("f32")),
    portably(sumRow("f64")),
  ],
};

const TURNS = 32;
const UNROLLED = 8;

function shuffleRow(size: TileSize): Row {
  const masks = Array.from({ length: UNROLLED }, (_, k) => k % (size - 1) + 1);
  return {
    name: `shfl_xor in tiles of ${size}`,
    peer: `shuffle ${size}`,
    async prepare(gpu, bytes, cleanup) {
      const steps = masks.map((mask) => `v = 2u * v + tile${size}_shfl_xor_u32(t, v, ${mask}u);`);
      const shuffle = cleanup.use(
        await kernel(gpu, {
          outputs: { out: "u32" },
          params: { turns: "u32" },
          body: `let t = tile${size}(local_index);
          var v = i;
          for (var turn = 0u; turn < turns; turn++) { ${steps.join("\n")} }
          out[i] = v;`,
        }),
      );
      const out = cleanup.use(gpu.alloc("u32", bytes / 256));
      let expected = new Uint32Array(size).map((_, rank) => out.length - size + rank);
      for (const mask of Array(TURNS).fill(masks).flat()) {
        expected = expected.map((v, rank, all) => 2 * v + all[rank ^ mask]);
      }
      return {
        amount: out.length * TURNS * UNROLLED,
        run: () => shuffle.run(out.length, { out, turns: TURNS }),
        check: async () => assert.deepEqual(await out.subarray(-size).read(), expected),
      };
    },
  };
}

const shuffleArea: Area = {
  name: "shuffle",
  unit: "G shuffles/s",
  peers: ["tile"],
  rows: [shuffleRow(8), shuffleRow(32)].flatMap((row) => [row, withoutSubgroups(row)]),
};

export const tileAreas: Area[] = [tileArea, reduceArea, shuffleArea];
