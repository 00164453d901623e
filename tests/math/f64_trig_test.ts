// The arguments that are hardest to reduce, and dsincospi, against BigInt series.

import assert from "node:assert/strict";
import { kernel, math } from "../../mod.ts";
import { ulpError } from "../../tools/accuracy/measure.ts";
import { edges, patterns } from "../double/operands.ts";
import { applied } from "../support/bits.ts";
import { exactly, roundToFloat } from "../support/exact.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

/** Fixed point, with room for the least double and 200 bits more. */
const POINT = 1300n;
const ONE = 1n << POINT;

function arctanOfInverse(n) {
  let sum = 0n;
  for (let k = 1n, power = ONE / n; power !== 0n; k += 2n, power /= -n * n) sum += power / k;
  return sum;
}

/** By Machin's formula. */
const HALF_PI = 8n * arctanOfInverse(5n) - 2n * arctanOfInverse(239n);

function toFixed(x) {
  const [integer, scale] = exactly(x);
  return integer << (POINT + BigInt(scale));
}

/** The sine of `quarters` quarter turns, both in fixed point, as a rounded value and a residual. */
function sine(quarters) {
  const quadrant = (quarters + ONE / 2n) >> POINT;
  const r = ((quarters - (quadrant << POINT)) * HALF_PI) >> POINT;
  const square = (r * r) >> (2n * POINT - 128n);
  let sum = 0n;
  let term = quadrant & 1n ? ONE : r;
  for (let k = quadrant & 1n ? 1n : 2n; k < 30n; k += 2n) {
    sum += term;
    term = ((-term * square) >> 128n) / (k * (k + 1n));
  }
  const value = quadrant & 2n ? -sum : sum;
  const rounded = roundToFloat([value, -Number(POINT)], "f64");
  const length = (value < 0n ? -value : value).toString(2).length;
  const ulp = BigInt(Math.max(length - 53, Number(POINT) - 1074));
  return { rounded, residual: Number(((value - toFixed(rounded)) << 20n) >> ulp) / 2 ** 20 };
}

function assertWithinUlp(what, actual, expected) {
  const error = ulpError(actual, expected, "f64");
  assert.ok(error < 1, `${what} is ${actual}, ${error} ulp from ${expected.rounded}`);
}

/** In each binade, a double very near a multiple of pi / 2: from a continued fraction. */
function nearQuarterTurns() {
  return Array.from({ length: 1024 }, (_, exponent) => {
    let [a, b] = [HALF_PI, toFixed(2 ** (exponent - 52)) % HALF_PI];
    let [before, denominator] = [0n, 1n];
    while (before + a / b * denominator < 2n ** 53n) {
      [before, denominator, a, b] = [denominator, before + a / b * denominator, b, a % b];
    }
    return Number(denominator) * 2 ** (exponent - 52);
  });
}

testInBothModes("sin and cos reduce the hardest argument of every binade", async (gpu) => {
  // Also both sides of where a short reduction gives way to the long one, and of each eighth turn.
  const { unit, below, pick } = seeded(23);
  const small = Array.from(
    { length: 4000 },
    () => (1 + below(1400)) * Math.PI / 4 + pick([-1, 1]) * (1 + unit()) * 2 ** -(9 + below(16)),
  );
  const x = Float64Array.from([...nearQuarterTurns(), ...small]);
  // The nearest of all, found by Kahan and McDonald.
  assert.ok(x.includes(6381956970095103 * 2 ** 797));
  for (const [name, turned] of [["sin", 0n], ["cos", ONE]]) {
    (await applied(gpu, math[name], [x])).forEach((actual, k) =>
      assertWithinUlp(`${name}(${x[k]})`, actual, sine((toFixed(x[k]) << POINT) / HALF_PI + turned))
    );
  }
});

testInBothModes("dsincospi is within 1 ulp, with IEEE 754's zeros", async (gpu) => {
  const { unit, below, pick } = seeded(21);
  const draws = [
    () => 2 * unit(),
    () => -8 * unit(),
    () => below(17) / 4 + pick([-1, 0, 1]) * 2 ** -below(54),
    () => pick([-1, 1]) * (1 + unit()) * 2 ** (45 + below(12)),
    () => unit() * 2 ** -pick([499, 1022, 1060]),
  ];
  const drawn = Array.from({ length: 10_000 }, () => pick(draws)());
  const x = Float64Array.of(...edges("f64"), ...patterns("f64", 2000, 22), ...drawn);
  using run = await kernel(gpu, {
    inputs: { x: "f64" },
    outputs: { pairs: "double2" },
    body: "pairs[i] = dsincospi(x[i]);",
  });
  using pairs = gpu.alloc("f64", 2 * x.length);
  run.run(x.length, { x: gpu.upload(x), pairs });
  const results = await pairs.read();

  x.forEach((value, k) => {
    const [sin, cos] = results.subarray(2 * k);
    if (!Number.isFinite(value)) return assert.deepEqual([sin, cos], [NaN, NaN]);
    if (Number.isInteger(value)) assert.equal(sin, value * 0, `sinpi(${value})`);
    else assertWithinUlp(`sinpi(${value})`, sin, sine(2n * toFixed(value)));
    assertWithinUlp(`cospi(${value})`, cos, sine(2n * toFixed(value) + ONE));
  });
});
