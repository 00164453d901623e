import { cast } from "../elementwise/cast.ts";
import { double2 } from "../elementwise/double2.ts";
import type { FloatType } from "../elementwise/float_call.ts";
import { math } from "../elementwise/math.ts";
import { contextOf } from "../gpu/gpu.ts";
import { kernel } from "../kernel/kernel.ts";
import { reduce } from "../parallel/reduce.ts";
import { tile } from "../tile/tile.ts";
import { type Check, expectValues } from "./expect.ts";

const floatsOf = (type: FloatType, values: readonly number[]) =>
  type === "f32" ? Float32Array.from(values) : Float64Array.from(values);

function ulpOf(type: FloatType, y: number): number {
  const [least, precision] = type === "f32" ? [-149, 24] : [-1074, 53];
  return 2 ** Math.max(least, Math.floor(Math.log2(Math.abs(y))) + 1 - precision);
}

const arrays: Check = async (gpu, keep) => {
  const x = keep(gpu.upload(Int32Array.of(1, 2, 3, 4)));
  x.subarray(1, 3).write(Int32Array.of(-5, 6));
  expectValues("A view's write", await x.read(), [1, -5, 6, 4]);
};

/** Held to JavaScript's doubles, which also round these four operations right for f32. */
function arithmetic(type: FloatType): Check {
  return async (gpu, keep) => {
    const least = type === "f32" ? 2 ** -149 : 2 ** -1074;
    const ordinary = Array.from({ length: 250 }, (_, k) => Math.PI * (k + 1) ** 3);
    const values = floatsOf(type, [3 * least, -0, Infinity, NaN, -1e30, 0.1, ...ordinary]);
    const x = keep(gpu.upload(values));
    const cases = [
      ["add", math.add(x, x), (value: number) => value + value],
      ["mul", math.mul(x, 1.5), (value: number) => value * 1.5],
      ["div", math.div(x, 7), (value: number) => value / 7],
      ["sqrt", math.sqrt(x), Math.sqrt],
    ] as const;
    const results = await Promise.all(cases.map(([, array]) => keep(array).read()));
    cases.forEach(([name, , exact], at) =>
      expectValues(name, results[at], [...floatsOf(type, Array.from(values, exact))])
    );
  };
}

/** What a product lost, and a power whose logarithm needs that. A compiler may lose it in turn. */
function products(type: FloatType): Check {
  const [step, x, y, power] = type === "f32"
    ? [2 ** -15, 19.4460773, 27.3243752, 1.6463770626789158e+35]
    : [2 ** -30, 96.30206275149844, -155.2137723384858, 1.2954993144013595e-308];
  const body = `
    out[0] = fma${
    type === "f32"
      ? "f(out[0], out[1], -fmul_rn(out[0], out[1]))"
      : "(out[0], out[1], -(out[0] * out[1]))"
  };
    out[1] = ${type === "f32" ? "powf" : "pow"}(out[2], out[3]);`;
  return async (gpu, keep) => {
    const out = keep(gpu.upload(floatsOf(type, [1 + step, 1 - step, x, y])));
    keep(await kernel(gpu, { buffers: { out: type }, body })).run(1, { out });
    const [lost, found] = await out.read();
    expectValues("What a product lost", [lost], [-step * step]);
    expectValues(`pow(${x}, ${y})`, [found], [power], (value) => 2 * ulpOf(type, value));
  };
}

/** Arithmetic works round this fault, but the f32 functions cannot. */
const rounding: Check = async (gpu) => {
  await gpu.done();
  if (contextOf(gpu).target.nearestF32) return;
  throw new Error(
    "The adapter does not round f32 to nearest, so f32 functions may miss their bounds",
  );
};

type Answer = [name: "exp" | "log" | "sin" | "erfcinv", x: number, rounded: number, ulps: number];

/** Correctly rounded results, from MPFR. Those of exp are subnormal. */
const ANSWERS: Record<FloatType, Answer[]> = {
  f32: [
    ["exp", -90.87030792236328, 3.43183599107005e-40, 1],
    ["log", 8.032348386682181e-14, -30.152713775634766, 1],
    ["sin", 1190034176.0, -0.360462486743927, 1],
    ["erfcinv", 1.999999761581421, -3.653322458267212, 2],
  ],
  f64: [
    ["exp", -733.1161256036078, 4.0899e-319, 1],
    ["log", 0.8021565438416974, -0.2204514983405024, 1],
    ["sin", 98262.7350189815, -4.865859145747781e-11, 1],
    ["erfcinv", 1.8009955071349627e-175, 19.969882614146094, 2],
  ],
};

function functions(type: FloatType): Check {
  return async (gpu, keep) => {
    for (const [name, argument, rounded, ulps] of ANSWERS[type]) {
      const x = keep(gpu.upload(floatsOf(type, [argument])));
      const result = await math[name](x, x).read();
      // Results are whole ulps apart, so this allows `ulps` of them and no more.
      expectValues(`${name}(${argument})`, result, [rounded], (y) => (ulps + 1) * ulpOf(type, y));
    }
  };
}

const casts: Check = async (gpu, keep) => {
  const floats = keep(gpu.upload(Float32Array.of(2.5, -3.5, 1e10, NaN)));
  const longs = keep(gpu.upload(BigInt64Array.of(2n ** 53n + 1n, -(2n ** 53n) - 1n)));
  const whole = await keep(cast.float2int_rn(floats)).read();
  expectValues("float2int_rn", whole, [2, -4, 2 ** 31 - 1, 0]);
  const up = await keep(cast.ll2double_ru(longs)).read();
  expectValues("ll2double_ru", up, [2 ** 53 + 2, -(2 ** 53)]);
};

const pairs: Check = async (gpu, keep) => {
  const x = keep(gpu.upload(Float64Array.of(0.1, 0.2, 0.3, 0.4)));
  const chosen = keep(double2.select(keep(double2.lt(x, [0.2, 0.5])), x, -1));
  expectValues("select", await chosen.read(), [0.1, 0.2, -1, 0.4]);
};

const tiles: Check = async (gpu, keep) => {
  const threads = Array.from({ length: 512 }, (_, k) => k);
  const x = keep(gpu.upload(Uint32Array.from(threads)));
  for (const size of [4, 32] as const) {
    const t = tile(size);
    const [swapped, sums, votes] = await Promise.all(
      [t.shfl_xor(x, 3), t.inclusive_scan(x), t.ballot(x)].map((array) => keep(array).read()),
    );
    const sumTo = (k: number) => (k % size + 1) * (2 * k - k % size) / 2;
    const voteOf = (k: number) => 2 ** size - (k < size ? 2 : 1);
    expectValues(`tile(${size}).shfl_xor`, swapped, threads.map((k) => k ^ 3));
    expectValues(`tile(${size}).inclusive_scan`, sums, threads.map(sumTo));
    expectValues(`tile(${size}).ballot`, votes, threads.map(voteOf));
  }
};

const reductions: Check = async (gpu, keep) => {
  const n = 50_000;
  const x = keep(gpu.upload(Float32Array.from({ length: n }, (_, k) => 1e6 + k)));
  const [sum, max, { variance }, counts] = await Promise.all([
    reduce.sum(x),
    reduce.max(x),
    reduce.moments(x),
    reduce.histogram(x, { min: 1e6, max: 1e6 + 300, bins: 3 }),
  ]);
  expectValues("sum and max", [sum, max], [1e6 * n + n * (n - 1) / 2, 1e6 + n - 1]);
  expectValues("variance", [variance], [n * (n + 1) / 12], (value) => 1e-12 * value);
  expectValues("histogram", counts, [100, 100, 101]);
};

export function numberChecks(): Record<string, Check> {
  return {
    arrays,
    "f32 arithmetic": arithmetic("f32"),
    "f64 arithmetic": arithmetic("f64"),
    "f32 rounding": rounding,
    "f32 products": products("f32"),
    "f64 products": products("f64"),
    "f32 functions": functions("f32"),
    "f64 functions": functions("f64"),
    casts,
    double2: pairs,
    tiles,
    reductions,
  };
}
