// The named routines inside users' kernels, where a compiler sees constants and whole expressions.

import { kernel, literal } from "../../mod.ts";
import { ARRAYS, assertSameBits } from "../support/bits.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { edgeTuples, hardTriples, joined } from "./operands.ts";
import { ARITHMETIC, RELATIONS, withOneNan } from "./reference.ts";

/** Runs `[expression of x and y, reference]` cases in one kernel. */
async function checkCases(gpu, type, resultType, cases) {
  const [xs, ys] = joined([edgeTuples(type, 2), hardTriples(type, 2000, 8).slice(0, 2)]);
  const stores = cases.map(([code], k) => `out[${k * xs.length}u + i] = ${code};`);
  using run = await kernel(gpu, {
    inputs: { xs: type, ys: type },
    buffers: { out: resultType },
    body: `let x = xs[i]; let y = ys[i];\n${stores.join("\n")}`,
  });
  using out = gpu.alloc(resultType, cases.length * xs.length);
  run.run(xs.length, { xs: gpu.upload(xs), ys: gpu.upload(ys), out });
  const results = withOneNan(await out.read());
  cases.forEach(([code, reference], k) => {
    const wanted = withOneNan(ARRAYS[resultType].from(xs, (x, at) => reference(x, ys[at])));
    assertSameBits(results.slice(k * xs.length, (k + 1) * xs.length), wanted, code, [xs, ys]);
  });
}

const NAMES = {
  f32: {
    add: "fadd_rn",
    sub: "fsub_rn",
    mul: "fmul_rn",
    div: "fdiv_rn",
    fma: "fmaf",
    sqrt: "sqrtf",
    max: "fmaxf",
  },
  f64: {
    add: "dadd",
    sub: "dsub",
    mul: "dmul",
    div: "ddiv",
    fma: "dfma",
    sqrt: "dsqrt",
    max: "dmax",
  },
};

for (const [type, { add, sub, mul, div, fma, sqrt, max }] of Object.entries(NAMES)) {
  const r = type === "f32" ? Math.fround : (x) => x;
  const n = (value) => literal(value, type);

  testInBothModes(
    `${type} routines round at every step when composed`,
    (gpu) =>
      checkCases(gpu, type, type, [
        [`${sub}(${add}(${n(1e20)}, ${n(1)}), ${n(1e20)})`, () => 0],
        [`${sub}(${add}(x, y), x)`, (x, y) => r(x + y) - x],
        [`${sub}(x, ${add}(x, y))`, (x, y) => x - r(x + y)],
        [`${sub}(${mul}(x, y), ${mul}(x, y))`, (x, y) => r(x * y) - r(x * y)],
        [`${add}(${mul}(x, y), y)`, (x, y) => r(x * y) + y],
        [`${mul}(${mul}(x, ${n(3)}), ${n(7)})`, (x) => r(x * 3) * 7],
        [`${mul}(${div}(x, y), y)`, (x, y) => r(x / y) * y],
        [`${sqrt}(${mul}(x, x))`, (x) => Math.sqrt(r(x * x))],
      ]),
  );

  testInBothModes(
    `${type} routines are not simplified on constant or equal operands`,
    (gpu) =>
      checkCases(gpu, type, type, [
        [`${sub}(x, x)`, (x) => x - x],
        [`${div}(x, x)`, (x) => x / x],
        [`${add}(x, ${n(0)})`, (x) => x + 0],
        [`${sub}(${n(0)}, x)`, (x) => 0 - x],
        [`${mul}(x, ${n(0)})`, (x) => x * 0],
        [`${div}(x, ${n(3)})`, (x) => x / 3],
        [`${fma}(x, ${n(0)}, y)`, (x, y) => x * 0 + y],
        [`${max}(x, ${n(0)})`, (x) => ARITHMETIC.max(x, 0)],
      ]),
  );
}

const OPERATORS = { add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b };

/** Cases that put each constant on either side of each routine, and twice in a row. */
function withConstants(prefix, spell) {
  return Object.entries(OPERATORS).flatMap(([name, apply]) =>
    [0, -0, 1, 0.1].flatMap((k) => {
      const call = (a, b) => `${prefix}d${name}(${a}, ${b})`;
      const [x, y, constant] = ["x", "y", literal(k, "f64")].map(spell);
      return [
        [call(x, constant), (x) => apply(x, k)],
        [call(constant, call(constant, x)), (x) => apply(k, apply(k, x))],
        [`${prefix}dadd(${y}, ${call(x, constant)})`, (x, y) => y + apply(x, k)],
      ];
    })
  );
}

testOnGpu(
  "sums and products of doubles are not folded with a known 0 or 1",
  async (gpu) => {
    await checkCases(gpu, "f64", "f64", withConstants("", String));
    await checkCases(gpu, "f64", "f64", withConstants("lw_", (text) => `lw_opaque(${text})`));
  },
);

testInBothModes(
  "comparisons of doubles stay right when negated or given one operand twice",
  (gpu) =>
    checkCases(
      gpu,
      "f64",
      "u32",
      Object.entries(RELATIONS).flatMap(([name, holds]) => [
        [`u32(!d${name}(x, y))`, (x, y) => !holds(x, y)],
        [`u32(d${name}(x, x))`, (x) => holds(x, x)],
      ]),
    ),
);

const isNegative = (x) => x < 0 || Object.is(x, -0);

for (const [type, name] of [["f32", (stem) => `${stem}f`], ["f64", (stem) => `d${stem}`]]) {
  testInBothModes(`${type} classes and signs`, async (gpu) => {
    await checkCases(gpu, type, "u32", [
      [`u32(${name("isnan")}(x))`, Number.isNaN],
      [`u32(${name("isinf")}(x))`, (x) => Math.abs(x) === Infinity],
      [`u32(${name("isfinite")}(x))`, Number.isFinite],
      [`u32(${name("signbit")}(x) && !${name("isnan")}(x))`, isNegative],
    ]);
    await checkCases(gpu, type, type, [[
      `${name("copysign")}(x, ${NAMES[type].max}(y, ${literal(-1, type)}))`,
      (x, y) => isNegative(y) || Number.isNaN(y) ? -Math.abs(x) : Math.abs(x),
    ]]);
  });
}

testInBothModes("conversions round at every step when composed", async (gpu) => {
  await checkCases(gpu, "f64", "f64", [["float2double(double2float_rn(x))", Math.fround]]);
  await checkCases(gpu, "f32", "f32", [
    ["double2float_rn(float2double(x))", (x) => x],
    ["half2float(float2half_rn(x))", Math.f16round],
    ["f32(float2int_rz(int2float_rn(16777217 + i32(i >> 31u))) - 16777216)", () => 0],
  ]);
});
