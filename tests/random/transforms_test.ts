// The ways from words to values, on the words that a stream almost never gives.

import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { normcdfinv, real } from "../../tools/fit/spec.ts";
import { testInBothModes } from "../support/gpus.ts";
import { boxMuller, uniformOf, uniformOfTwo } from "../support/philox.ts";
import { seeded } from "../support/seeded.ts";
import { assertNear } from "./checks.ts";

const M1 = 4294967087;
const RECIPROCAL = 4503599846522891 * 2 ** -84;

/** Words on and beside every power of two and eighth of the range, then seeded ones of every size. */
function wordsToTry(count, seed) {
  const marks = [...Array(33).keys()].flatMap((
    n,
  ) => [2 ** n, 2 ** 32 - 2 ** n, n * 2 ** 29, 3 * 2 ** n]);
  const random = seeded(seed);
  const near = marks.flatMap((mark) => [mark - 1, mark, mark + 1]);
  return new Uint32Array(count).map((_, n) =>
    near[n] ?? random.word() >>> (n % 4 ? 0 : random.below(32))
  );
}

/** `expression` of the words `x` and `y`; it may be a vector or a pair. */
async function evaluate(gpu, type, expression, xs, ys = xs) {
  const [stored, width] = { pair: ["f32", 2], double2: ["f64", 2] }[type] ?? [type, 1];
  using program = await kernel(gpu, {
    inputs: { xs: "u32", ys: "u32" },
    outputs: { out: stored },
    body: `let x = xs[i]; let y = ys[i]; let value = ${expression};
      ${width === 1 ? "out[i] = value;" : "out[2u * i] = value.x; out[2u * i + 1u] = value.y;"}`,
  });
  using out = gpu.alloc(stored, width * xs.length), first = gpu.upload(xs), second = gpu.upload(ys);
  program.run(xs.length, { xs: first, ys: second, out });
  return await out.read();
}

async function assertExact(gpu, type, expression, xs, expected, ys = xs) {
  (await evaluate(gpu, type, expression, xs, ys)).forEach((value, n) => {
    if (value !== expected(xs[n], ys[n])) {
      assert.fail(`${expression} of ${xs[n]}, ${ys[n]} is ${value}`);
    }
  });
}

testInBothModes("uniforms round as cuRAND's do", async (gpu) => {
  const xs = wordsToTry(2 ** 17, 1);
  await assertExact(gpu, "f32", "lw_uniform(x)", xs, uniformOf);
  await assertExact(
    gpu,
    "f32",
    "lw_uniform_middle(x)",
    xs,
    (x) => Math.fround((x + 0.5) * 2 ** -32),
  );
  await assertExact(gpu, "f64", "lw_uniform_middle_double(x)", xs, (x) => (x + 0.5) * 2 ** -32);
  await assertExact(gpu, "f64", "lw_uniform_end_double(x)", xs, (x) => (x + 1) * 2 ** -32);
  await assertExact(
    gpu,
    "f64",
    "lw_uniform_of_two(vec2u(x, y))",
    xs,
    uniformOfTwo,
    wordsToTry(2 ** 17, 2),
  );
});

testInBothModes("MRG32k3a's values round through f64, as cuRAND's do", async (gpu) => {
  // Where z c / 2^52 crosses an integer, the f64 rounding decides the result.
  const crossings = [219154165, 219152395].flatMap((c) =>
    Array.from({ length: 209 }, (_, k) => Math.floor(k * 2 ** 52 / c))
      .flatMap((z) => Array.from({ length: 33 }, (_, step) => z + step - 16))
  );
  const zs = Uint32Array.from(
    [...wordsToTry(2 ** 17, 3), ...crossings, M1].filter((z) => z > 0 && z <= M1),
  );
  await assertExact(
    gpu,
    "u32",
    "lw_mrg_bits(x)",
    zs,
    (z) => Math.min(2 ** 32 - 1, Math.floor(z * 1.000000048662)),
  );
  await assertExact(gpu, "f32", "lw_mrg_uniform(x)", zs, (z) => Math.fround(z * RECIPROCAL));
  await assertExact(gpu, "f64", "lw_mrg_uniform_double(x)", zs, (z) => z * RECIPROCAL);
});

testInBothModes("MRG32k3a's sums of products are exact", async (gpu) => {
  const xs = wordsToTry(2 ** 16, 7);
  for (const [a, b] of [[1403580, 810728], [527612, 1370589]]) {
    // Mentioning the state links its engine.
    const words = "vec2u(x, y) + curandStateMRG32k3a_t().core_tail";
    const high = (x, y) => Number((BigInt(x) * BigInt(a) + BigInt(y) * BigInt(b)) >> 32n);
    for (const ys of [xs, wordsToTry(2 ** 16, 8).reverse()]) {
      await assertExact(gpu, "u32", `lw_small_dot(${words}, vec2u(${a}u, ${b}u)).y`, xs, high, ys);
    }
  }
});

testInBothModes("Box and Muller's pairs are near the exact ones, out to the ends", async (gpu) => {
  const [xs, ys] = [wordsToTry(2 ** 17, 4), wordsToTry(2 ** 17, 5)];
  for (const angles of [ys, ys.toReversed()]) {
    const single = [...xs].flatMap((x, n) => boxMuller(uniformOf(x), (angles[n] + 0.5) * 2 ** -32));
    assertNear(
      await evaluate(gpu, "pair", "lw_normal_pair(vec2u(x, y))", xs, angles),
      single,
      8e-6,
      "f32",
    );
    const double = [...xs].flatMap((x, n) =>
      boxMuller(uniformOfTwo(x, x), uniformOfTwo(x, angles[n]))
    );
    const values = await evaluate(
      gpu,
      "double2",
      "lw_normal_pair_double(vec4u(x, x, x, y))",
      xs,
      angles,
    );
    assertNear(values, double, 4e-15, "f64");
  }
});

testInBothModes(
  "a double's radius keeps its precision next to 1, where it is tiny",
  async (gpu) => {
    const gaps = Uint32Array.from({ length: 96 }, (_, n) => 2 ** (n % 32) + (n >> 5));
    const u = "double(vec2u(0u - x, 0x3fefffffu))";
    const pair = `lw_box_muller_double(${u}, double(vec2u(0u, 0x3fd00000u)))`;
    const radii = await evaluate(gpu, "f64", `${pair}.x`, gaps);
    gaps.forEach((gap, n) => {
      const exact = Math.sqrt(-2 * Math.log1p(-gap * 2 ** -53));
      assert.ok(Math.abs(radii[n] / exact - 1) < 1e-15, `${radii[n]} for ${exact}`);
    });
  },
);

testInBothModes("quantiles are near MPFR's, out to the ends", async (gpu) => {
  const xs = wordsToTry(900, 6);
  const exact = (probability) =>
    [...xs].map((x) =>
      (x < 2 ** 31 ? 1 : -1) * probability(Math.min(x, 2 ** 32 - 1 - x)).toNumber()
    );
  const single = exact((x) => uniformOf(x) === 0.5 ? real(0) : normcdfinv(real(uniformOf(x))));
  assertNear(await evaluate(gpu, "f32", "lw_quantile(x)", xs), single, 2e-6, "f32");
  const double = exact((x) => normcdfinv(real((x + 0.5) * 2 ** -32)));
  assertNear(await evaluate(gpu, "f64", "lw_quantile_double(x)", xs), double, 4e-15, "f64");
});
