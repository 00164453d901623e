// Users' f32 code on a reproducible Gpu, beside JavaScript that rounds each step.

import { map } from "../../mod.ts";
import { edgeTuples, hardTriples, joined } from "../double/operands.ts";
import { withOneNan } from "../double/reference.ts";
import { checkExpressions, outputOf } from "../lang/running.ts";
import { assertSameBits } from "../support/bits.ts";
import { testReproducibly } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { floatFormula } from "./formulas.ts";

const { fround } = Math;

function floats(seed) {
  const random = seeded(seed);
  const ordinary = [0, 1, 2].map(() => new Float32Array(200).map(() => 8 * random.unit() - 4));
  const edges = edgeTuples("f32", 3).map((values) => values.filter((_, k) => k % 97 === seed));
  return joined([ordinary, hardTriples("f32", 300, seed), edges]);
}

/** Holds each `[text, value]` to the same bits, with one NaN, over `x`, `y` and `z`. */
async function assertFormulas(gpu, formulas, inputs, { before = "", helpers } = {}) {
  const count = inputs[0].length;
  const [xs, ys, zs] = inputs.map((input) => gpu.upload(input));
  const stores = formulas.map(([text], k) => `out[${k * count} + i] = bitcast<u32>(${text});`);
  const body = `let x = xs[i]; let y = ys[i]; let z = zs[i]; ${before}\n${stores.join("\n")}`;
  const words = await outputOf(gpu, "u32", formulas.length * count, body, {
    count,
    helpers,
    values: { xs, ys, zs },
    inputs: { xs: "f32", ys: "f32", zs: "f32" },
  });
  const found = new Float32Array(Uint32Array.from(words).buffer);
  formulas.forEach(([text, value], k) =>
    assertSameBits(
      found.subarray(k * count, (k + 1) * count),
      valuesOf(value, inputs),
      text,
      inputs,
    )
  );
}

const valuesOf = (value, [xs, ys, zs]) =>
  withOneNan(xs.map((x, row) => value({ x, y: ys[row], z: zs[row] })));

testReproducibly("random f32 formulas give Math.fround's bits", async (gpu) => {
  for (let seed = 0; seed < 5; seed++) {
    const random = seeded(seed);
    const formulas = [1, 1, 1, 1, 2, 2, 2, 2, 3].map((depth) => floatFormula(random, depth));
    await assertFormulas(gpu, formulas, floats(seed));
  }
});

testReproducibly("so do formulas that a compiler would simplify, and those of map", async (gpu) => {
  const inputs = floats(5);
  await assertFormulas(gpu, [
    ["x - x", ({ x }) => x - x],
    ["x * 0.0", ({ x }) => x * 0],
    ["x + 0.0", ({ x }) => x + 0],
    ["x / x", ({ x }) => x / x],
    ["x / 3.0", ({ x }) => x / 3],
    ["x + y - x", ({ x, y }) => fround(x + y) - x],
    ["x * y + x * z", ({ x, y, z }) => fround(x * y) + fround(x * z)],
    ["x * 1e-30 * 1e30", ({ x }) => fround(x * fround(1e-30)) * fround(1e30)],
    ["f32(x != x) + f32(bool(y))", ({ x, y }) => Number(x !== x) + Number(y !== 0)],
  ], inputs);
  const [x, y, z] = inputs.map((input) => gpu.upload(input));
  const expected = valuesOf(({ x, y, z }) => fround(fround(x * y) + z) / fround(0.1), inputs);
  assertSameBits(await map("(x * y + z) / 0.1", { x, y, z }).read(), expected, "map", inputs);
});

const dot = (a, b) => a.map((x, k) => fround(x * b[k])).reduce((sum, x) => fround(sum + x));
const length = (a) => fround(Math.sqrt(dot(a, a)));

testReproducibly(
  "vectors, matrices and builtins round each step of their formula",
  (gpu) =>
    assertFormulas(
      gpu,
      [
        ["dot(v, v.yzx)", ({ x, y, z }) => dot([x, y, z], [y, z, x])],
        ["normalize(v).z", ({ x, y, z }) => z / length([x, y, z])],
        ["cross(v, v.zxy).x", ({ x, y, z }) => fround(y * y) - fround(z * x)],
        ["(m * v.yz).y", ({ x, y, z }) => dot([y, x], [y, z])],
        ["(v.yz * m).y", ({ x, y, z }) => dot([y, z], [z, x])],
        ["determinant(m)", ({ x, y, z }) => fround(x * x) - fround(y * z)],
        ["mix(x, y, z)", ({ x, y, z }) => dot([x, y], [fround(1 - z), z])],
        ["fract(x)", ({ x }) => x - Math.floor(x)],
        ["modf(x).whole", ({ x }) => Math.trunc(x)],
        ["ldexp(x, -130)", ({ x }) => x * 2 ** -130],
        ["quantizeToF16(x)", ({ x }) => Math.f16round(x)],
        ["pairs[1].y", ({ x, y, z }) => fround(z + x) * y],
        ["f32(calls)", () => 1],
      ],
      floats(6),
      {
        helpers: "var<private> calls: u32; fn next() -> u32 { calls++; return calls; }",
        before: `
    let v = vec3f(x, y, z);
    let m = mat2x2f(x, y, z, x);
    var pairs = array(v.xy, v.yz);
    pairs[next()].y += x;
    pairs[calls][calls] *= y;`,
      },
    ),
);

testReproducibly("constants are worked out alike everywhere", (gpu) => {
  const [tenth, third] = [0.1, 0.3].map(fround);
  return checkExpressions(gpu, "f32", [
    ["TINY", fround(1e-40)],
    ["SMALL[i]", -0],
    ["SMALL[i + 1] * 0.5", fround(fround(1e-41) * 0.5)],
    ["UNIT.y", fround(third / length([tenth, third]))],
    ["SIDE", fround(fround(tenth * 7) - fround(third * 3))],
    // From MPFR. The sine of a double would round the other way.
    ["sin(9830.3984375f)", -0.34761324524879456],
  ], {
    helpers: `
      const TINY = 1e-40f;
      const SMALL = vec2f(-0.0, 1e-41);
      const UNIT = normalize(vec2f(0.1, 0.3));
      const SIDE = cross(vec3f(5, 0.1, 0.3), vec3f(2, 3, 7)).x;`,
  });
});
