import assert from "node:assert/strict";
import { edgeTuples, hardTriples, joined } from "../double/operands.ts";
import { randomElements } from "../support/elements.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { formula, longExpression, SCOPE, statements } from "./random_programs.ts";
import { outputOf } from "./running.ts";

/** Runs `body`, which sets `out[width * i + k]`, on the arrays `inputs`, and compares with `expected(row)`. */
async function compare(gpu, type, inputs, width, body, expected, spec = {}) {
  const count = inputs.xs.length;
  const values = Object.fromEntries(
    Object.entries(inputs).map(([name, data]) => [name, gpu.upload(data)]),
  );
  const types = Object.fromEntries(
    Object.entries(values).map(([name, array]) => [name, array.type]),
  );
  const found = await outputOf(gpu, type, width * count, body, {
    count,
    values,
    inputs: types,
    ...spec,
  });
  for (let row = 0; row < count; row++) {
    const operands = Object.values(inputs).map((data) => data[row]);
    expected(...operands).forEach((value, k) => {
      if (!Object.is(found[width * row + k], value)) {
        assert.fail(
          `result ${k} of ${body} on ${operands} is ${found[width * row + k]}, not ${value}`,
        );
      }
    });
  }
}

const stores = (texts) =>
  texts.map((text, k) => `out[${texts.length} * i + ${k}] = ${text};`).join("\n");

function doubles(seed) {
  const random = seeded(seed);
  const ordinary = [0, 1, 2].map(() => new Float64Array(300).map(() => 8 * random.unit() - 4));
  const some = edgeTuples("f64", 3).map((values) => values.filter((_, k) => k % 97 === seed));
  const [xs, ys, zs] = joined([ordinary, hardTriples("f64", 300, seed), some]);
  return { xs, ys, zs };
}

testInBothModes("random formulas on doubles give JavaScript's bits", async (gpu) => {
  for (let seed = 0; seed < 6; seed++) {
    const random = seeded(seed);
    const texts = [0, 1, 2].map(() => formula(random, 3, ["x", "y", "z"]));
    const body = `let x = xs[i]; let y = ys[i]; let z = zs[i];\n${stores(texts)}`;
    await compare(
      gpu,
      "f64",
      doubles(seed),
      3,
      body,
      new Function("x", "y", "z", `${SCOPE} return [${texts}];`),
    );
  }
});

testInBothModes(
  "random programs evaluate operands once and in order, and && stops early",
  async (gpu) => {
    const helpers = `var<private> c: double; var<private> n: u32;
    fn tick() -> double { n += 2u; c = double(n); return c; }
    fn slot() -> u32 { n = (n * 5u + 1u) % 1021u; return n % 3u; }`;
    const inJavaScript = `const tick = () => { n += 2; return c = n; };
    const slot = () => (n = (n * 5 + 1) % 1021) % 3;`;
    const results = ["a", "b", "c", "m[0]", "m[1]", "m[2]", "double(n)"];
    for (let seed = 0; seed < 6; seed++) {
      const text = statements(seeded(seed + 20), 2);
      const body = `var a = xs[i]; var b = ys[i]; c = zs[i]; var m = array(a, 1.5, b);\n${text}\n${
        stores(results)
      }`;
      const source =
        `${SCOPE} let n = 0; const double = Number, m = [a, 1.5, b]; ${inJavaScript} ${text} return [${results}];`;
      await compare(
        gpu,
        "f64",
        doubles(seed),
        results.length,
        body,
        new Function("a", "b", "c", source),
        { helpers },
      );
    }
  },
);

testInBothModes("random formulas on 64-bit integers give BigInt's bits", async (gpu) => {
  for (let seed = 0; seed < 8; seed++) {
    const random = seeded(seed);
    const type = seed % 2 ? "i64" : "u64";
    const formulas = [0, 1, 2, 3].map(() => longExpression(random, 3, type === "i64"));
    const [xs, ys] = [0, 1].map(() =>
      randomElements(random, type, 400).map((value) =>
        value >> BigInt(random.pick([0, 0, 20, 40, 63]))
      )
    );
    const ns = random.words(400).map((word) => word >>> random.pick([0, 26]));
    const body = `let x = xs[i]; let y = ys[i]; let n = ns[i];\n${
      stores(formulas.map(([text]) => text))
    }`;
    await compare(
      gpu,
      type,
      { xs, ys, ns },
      4,
      body,
      (x, y, n) => formulas.map(([, of]) => of({ x, y, n: BigInt(n) })),
    );
  }
});

testInBothModes("formulas too tall for a compiler's parser keep their order", async (gpu) => {
  const sum = `x${" - y + x * 0.5".repeat(20)}`;
  const horner = `${"0.25 + x * (".repeat(20)}y${")".repeat(20)}`;
  const { xs, ys } = doubles(1);
  const body = `let x = xs[i]; let y = ys[i];\n${stores([sum, horner])}`;
  await compare(
    gpu,
    "f64",
    { xs, ys },
    2,
    body,
    new Function("x", "y", `return [${sum}, ${horner}];`),
  );
});

testInBothModes("products and quotients by a power of two are JavaScript's", async (gpu) => {
  const formulas = [8, -0.25, 2 ** 500, 2 ** -501, 2 ** 999].flatMap((power) => {
    const text = `(${power.toExponential()})`;
    return [`x / ${text}`, `x * ${text}`, `${text} * x`, `${text} / x`];
  });
  const { xs } = doubles(3);
  const body = `let x = xs[i];\n${stores(formulas)}`;
  await compare(
    gpu,
    "f64",
    { xs },
    formulas.length,
    body,
    new Function("x", `return [${formulas}];`),
  );
});

testInBothModes("WGSL's builtins on doubles are their formulas", async (gpu) => {
  const toEven = (x) => Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
  const isSpecial = (x) => x === 0 || !Number.isFinite(x);
  // A subnormal is scaled up first, and log2 may round up to the next power.
  const exponentOf = (x) => {
    const guess = Math.floor(Math.log2(Math.abs(x)));
    return guess + Number(Math.abs(x) >= 2 ** guess);
  };
  const cases = [
    ["round(x)", toEven],
    ["round(x * 0.5)", (x) => toEven(x * 0.5)],
    ["sign(x)", Math.sign],
    ["fract(x)", (x) => x - Math.floor(x)],
    ["step(x, y)", (x, y) => Number(x <= y)],
    ["mix(x, y, z)", (x, y, z) => x * (1 - z) + y * z],
    ["ldexp(x, -1030)", (x) => x * 2 ** -1030],
    ["ldexp(x, 700)", (x) => x * 2 ** 700],
    ["double(frexp(x).exp)", (x) => isSpecial(x) ? 0 : exponentOf(x)],
    ["frexp(x).fract", (x) => isSpecial(x) ? x : x / 2 ** (exponentOf(x) - 1) / 2],
    ["modf(x).whole", Math.trunc],
    ["modf(x).fract", (x) => Math.abs(x) === Infinity ? 1 / x : x % 1],
    ["dot(v, v.zxy)", (x, y, z) => x * z + y * x + z * y],
    ["length(v.xy)", (x, y) => Math.sqrt(x * x + y * y)],
    ["cross(v, double3(1, 2, 3)).y", (x, _, z) => z * 1 - x * 3],
    ["(1.0 / v - v * y)[2]", (_, y, z) => 1 / z - z * y],
  ];
  const body = `let x = xs[i]; let y = ys[i]; let z = zs[i]; let v = double3(x, y, z);\n${
    stores(cases.map(([text]) => text))
  }`;
  await compare(
    gpu,
    "f64",
    doubles(2),
    cases.length,
    body,
    (...operands) => cases.map(([, of]) => of(...operands)),
  );
});

testInBothModes("with contract, a formula stays within its roundings", async (gpu) => {
  const [x, y] = [1.1, -0.7];
  const body = "let v = double3(x, y, x * y + 3.0); out[0] = dot(v, v) / (x - y);";
  const [found] = await outputOf(gpu, "f64", 1, body, {
    params: { x: "f64", y: "f64" },
    values: { x, y },
    contract: true,
  });
  const expected = (x * x + y * y + (x * y + 3) ** 2) / (x - y);
  assert.ok(Math.abs(found / expected - 1) < 2 ** -50, `${found} is not near ${expected}`);
});
