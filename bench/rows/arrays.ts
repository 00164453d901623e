import assert from "node:assert/strict";
import {
  argsort,
  compact,
  createGenerator,
  type FloatType,
  type Gpu,
  type GpuArray,
  map,
  reduce,
  type ScalarType,
  scan,
  searchsorted,
  sort,
  take,
} from "../../mod.ts";
import { priceAt } from "../programs/kernels.ts";
import type { Area, Row, Workload } from "../row.ts";

type Uniforms = GpuArray<FloatType>;
type Work = Omit<Workload, "amount"> & { readonly calls?: number };
type Keep = <T extends Disposable>(made: T) => T;

/** A row on uniform values of `type`, of which there are `share` for each 4 bytes of the usual size. */
function onUniforms(
  row: Omit<Row, "prepare">,
  [type, share]: [FloatType, number],
  work: (x: Uniforms, keep: Keep, gpu: Gpu) => Work,
): Row {
  return {
    ...row,
    prepare(gpu, bytes, cleanup) {
      using rng = createGenerator(gpu, "philox");
      const x = cleanup.use(rng.uniform(cleanup.use(gpu.alloc(type, share * bytes / 4))));
      const { calls = 1, ...rest } = work(x, (made) => cleanup.use(made), gpu);
      return { amount: calls * x.length, ...rest };
    },
  };
}

/** Calls that give promises go several to a wait, whose length in Deno varies by a millisecond. */
function together(gpu: Gpu, call: () => Promise<unknown>): Pick<Work, "calls" | "run"> {
  const calls = gpu.info.software ? 1 : 16;
  return { calls, run: () => Promise.all(Array.from({ length: calls }, call)) };
}

const lastOf = async (x: GpuArray<ScalarType>) => Number((await x.subarray(-1).read())[0]);

function assertNear(found: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(found / expected - 1) <= tolerance, `${found} is not near ${expected}`);
}

async function assertSortOf(sorted: Uniforms, x: Uniforms): Promise<void> {
  using falls = map("b < a", { a: sorted.subarray(0, -1), b: sorted.subarray(1) });
  assert.equal(await reduce.sum(falls), 0n);
  assertNear(await reduce.sum(sorted), await reduce.sum(x), 1e-13);
}

const BLACK_SCHOLES = "let d = (log(s / k) + 0.07) / 0.2; s * normcdf(d) - owed * normcdf(d - 0.2)";

const blackScholes = onUniforms(
  { name: "map, Black-Scholes f32", peer: "black-scholes", target: 0.9 },
  ["f32", 1],
  (s, keep) => {
    s.subarray(-1).fill(0.625);
    const out = keep(s.copy());
    return {
      run: () => map(BLACK_SCHOLES, { s, k: 0.5, owed: 0.4756 }, { out }),
      check: async () => assertNear(await lastOf(out), priceAt(0.625), 1e-4),
    };
  },
);

const scanRow = (type: FloatType | "u32", target?: number): Row =>
  onUniforms(
    { name: `scan.inclusive ${type}`, peer: `scan ${type}`, target },
    type === "f64" ? [type, 0.5] : ["f32", 1],
    (uniforms, keep) => {
      const x = type === "u32" ? keep(map("x > 0.5", { x: uniforms })) : uniforms;
      const out = keep(x.copy());
      return {
        run: () => scan.inclusive(x, { out }),
        check: async () => assertNear(await lastOf(out), Number(await reduce.sum(x)), 1e-7),
      };
    },
  );

const sortRow = (type: FloatType, target?: number): Row =>
  onUniforms({ name: `sort ${type}`, peer: `sort ${type}`, target }, [type, 0.25], (x, keep) => {
    const out = keep(x.copy());
    return { run: () => sort(x, { out }), check: () => assertSortOf(out, x) };
  });

const argsortRow = onUniforms(
  { name: "argsort f32", peer: "sort pairs" },
  ["f32", 0.25],
  (x, keep) => {
    const out = keep(argsort(x));
    return { run: () => argsort(x, { out }), check: () => assertSortOf(keep(take(x, out)), x) };
  },
);

const compactRow = (row: Omit<Row, "prepare">, isIntoOut: boolean): Row =>
  onUniforms(row, ["f32", 1], (x, keep, gpu) => {
    const mask = keep(map("x > 0.5", { x }));
    const out = isIntoOut ? keep(x.copy()) : undefined;
    const call = async () => (await compact(x, mask, { out })).dispose();
    return {
      ...isIntoOut ? together(gpu, call) : { run: call, isTimedWhole: true },
      async check() {
        using kept = await compact(x, mask, { out });
        assert.equal(BigInt(kept.length), await reduce.sum(mask));
        assert.ok(await reduce.min(kept) > 0.5);
      },
    };
  });

const statisticRow = (
  row: Omit<Row, "prepare">,
  expected: number,
  call: (x: Uniforms) => Promise<number>,
  isAlone = false,
): Row =>
  onUniforms(row, ["f32", 0.5], (x, _, gpu) => ({
    ...isAlone ? { run: () => call(x), isTimedWhole: true } : together(gpu, () => call(x)),
    check: async () => assertNear(await call(x), expected, 5 / Math.sqrt(x.length)),
  }));

const alongRow = (axis: 0 | 1): Row =>
  onUniforms({ name: `reduce.along axis ${axis}, 1024 columns f32` }, ["f32", 1], (x, keep) => {
    const options = { shape: [x.length / 1024, 1024], axis, op: "sum" } as const;
    const out = keep(reduce.along(x, options));
    return {
      run: () => reduce.along(x, { ...options, out }),
      check: async () => assertNear(await reduce.sum(out), await reduce.sum(x), 1e-13),
    };
  });

const resampleRow = onUniforms(
  { name: "searchsorted and take, in order, f32" },
  ["f32", 0.25],
  (x, keep) => {
    const sorted = keep(sort(x));
    const [places, out] = [keep(argsort(x)), keep(x.copy())];
    return {
      run: () => take(sorted, searchsorted(sorted, sorted, { out: places }), out),
      check: () => assertSortOf(out, x),
    };
  },
);

const quantile = (x: Uniforms) => reduce.quantile(x, 0.999);

export const arrays: Area = {
  name: "arrays",
  unit: "G elements/s",
  peers: ["arrays", "kernels", "quantile.py"],
  rows: [
    blackScholes,
    scanRow("f32", 0.6),
    scanRow("u32"),
    scanRow("f64"),
    sortRow("f32", 0.5),
    sortRow("f64"),
    argsortRow,
    compactRow({
      name: "compact f32 into out, beside a fused test",
      peer: "select by test",
      target: 0.55,
    }, true),
    compactRow({ name: "compact f32 into out, beside a mask", peer: "select by mask" }, true),
    compactRow({ name: "compact f32, one awaited call", peer: "select by mask" }, false),
    statisticRow({ name: "reduce.quantile f32", peer: "quantile", target: 3 }, 0.999, quantile),
    statisticRow(
      { name: "reduce.quantile f32, one awaited call", peer: "quantile" },
      0.999,
      quantile,
      true,
    ),
    statisticRow({ name: "reduce.tailMean f32" }, 0.995, (x) => reduce.tailMean(x, 0.99)),
    statisticRow({ name: "reduce.dot f32" }, 1 / 3, async (x) => await reduce.dot(x, x) / x.length),
    alongRow(0),
    alongRow(1),
    resampleRow,
  ],
};
