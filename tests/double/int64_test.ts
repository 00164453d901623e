import { kernel } from "../../mod.ts";
import { assertSameBits } from "../support/bits.ts";
import { testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";
import { RELATIONS } from "./reference.ts";

const EDGES = [
  0n,
  1n,
  31n,
  32n,
  63n,
  64n,
  2n ** 31n,
  2n ** 32n - 1n,
  2n ** 32n,
  2n ** 63n - 1n,
  2n ** 63n,
];

function operands() {
  const random = seeded(9);
  const edges = [...EDGES, ...EDGES.map((x) => -x)];
  const any = () => random.pick([1n, -1n]) * (random.word64() >> BigInt(random.below(64)));
  const pairs = edges.flatMap((a) => edges.map((b) => [a, b]));
  while (pairs.length < 3000) pairs.push([any(), any()]);
  return [0, 1].map((k) => pairs.map((pair) => pair[k]));
}

const BINARY = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => b === 0n ? a : a / b,
  rem: (a, b) => b === 0n ? 0n : a % b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  min: (a, b) => a < b ? a : b,
  max: (a, b) => a > b ? a : b,
};

const binary = (x) => BigInt.asUintN(64, x).toString(2).replace(/^0$/, "");

const FAMILIES = [
  {
    prefix: "ull",
    type: "u64",
    Typed: BigUint64Array,
    own: {
      "umul64hi(a, b)": (a, b) => (a * b) >> 64n,
      "ull(umulhi(a.lo, b.lo))": (a, b) => (BigInt.asUintN(32, a) * BigInt.asUintN(32, b)) >> 32n,
      "ull(u32(popcll(a)))": (a) => binary(a).replaceAll("0", "").length,
      "ll_as_ull(ll_shr(ull_as_ll(a), 1u))": (a) => BigInt.asIntN(64, a) >> 1n,
    },
  },
  {
    prefix: "ll",
    type: "i64",
    Typed: BigInt64Array,
    own: {
      "mul64hi(a, b)": (a, b) => (a * b) >> 64n,
      "ll(mulhi(i32(a.lo), i32(b.lo)))": (a, b) =>
        (BigInt.asIntN(32, a) * BigInt.asIntN(32, b)) >> 32n,
      "ll(clzll(a))": (a) => 64 - binary(a).length,
      "ll_neg(a)": (a) => -a,
      "ll_abs(a)": (a) => a < 0n ? -a : a,
    },
  },
];

for (const { prefix, type, Typed, own } of FAMILIES) {
  const cases = Object.entries({
    ...own,
    [`${prefix}_not(a)`]: (a) => ~a,
    [`${prefix}_shl(a, b.lo)`]: (a, b) => a << (b & 63n),
    [`${prefix}_shr(a, b.lo)`]: (a, b) => a >> (b & 63n),
  });
  for (const [name, exact] of Object.entries(BINARY)) {
    cases.push([`${prefix}_${name}(a, b)`, exact]);
  }
  for (const [name, holds] of Object.entries(RELATIONS)) {
    cases.push([`${prefix}(${type[0]}32(${prefix}_${name}(a, b)))`, holds]);
  }

  testInBothModes(`${prefix} helpers agree with BigInt`, async (gpu) => {
    const [xs, ys] = operands().map((values) => Typed.from(values));
    const stores = cases.map(([code], k) => `out[${k * xs.length}u + i] = ${code};`);
    using run = await kernel(gpu, {
      inputs: { xs: type, ys: type },
      buffers: { out: type },
      body: `let a = xs[i]; let b = ys[i];\n${stores.join("\n")}`,
    });
    using out = gpu.alloc(type, cases.length * xs.length);
    run.run(xs.length, { xs: gpu.upload(xs), ys: gpu.upload(ys), out });
    const results = await out.read();
    cases.forEach(([code, exact], k) => {
      const wanted = xs.map((a, at) => BigInt(exact(a, ys[at])));
      assertSameBits(results.slice(k * xs.length, (k + 1) * xs.length), wanted, code, [xs, ys]);
    });
  });
}
