// Runs inside Chromium, for browser_numbers_test.ts.

import { cast, double2, math, openGpu } from "../../mod.ts";
import { edgeTuples, hardTriples, joined } from "../double/operands.ts";

const EXACT = ["add", "mul", "div", "fma", "sqrt", "min", "lt", "floor", "fmod"];

async function digest(array) {
  return String(new Uint32Array(await crypto.subtle.digest("SHA-256", await array.read())));
}

/** Digests of results that must be the same bits in every runtime, and a few math functions. */
export async function results() {
  using gpu = await openGpu();
  const exact = {};
  const [floats, doubles] = ["f32", "f64"].map((type) =>
    joined([edgeTuples(type, 2), hardTriples(type, 20_001, 24)]).map((values) => gpu.upload(values))
  );
  for (const [x, y] of [floats, doubles]) {
    for (const name of EXACT) {
      const operands = [x, y, x].slice(0, math[name].length - 1);
      exact[`${name} ${x.type}`] = await digest(math[name](...operands));
    }
  }
  const [[float], [double]] = [floats, doubles];
  const converted = [
    cast.half2float(cast.float2half_ru(float)),
    cast.uint2float_rn(cast.float2uint_rd(float)),
    cast.ll2double_rz(cast.double2ll_rn(double)),
    cast.float2double(cast.double2float_rd(double)),
    double2.select(double2.ge(double, [1, -1]), double, 0.1),
  ];
  exact.conversions = await Promise.all(converted.map(digest));

  using x = gpu.upload(Float64Array.of(1e-30, 0.3, 1.7));
  const calls = [math.exp(x), math.log(x), math.sin(x), math.pow(x, 2.5), math.erfcinv(x)];
  return { exact, near: (await Promise.all(calls.map((y) => y.read()))).flatMap((y) => [...y]) };
}
