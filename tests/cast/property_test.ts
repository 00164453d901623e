import assert from "node:assert/strict";
import { cast } from "../../mod.ts";
import { edges, patterns } from "../double/operands.ts";
import { applied, ARRAYS, assertSameBits, bitsOf, fromPatterns } from "../support/bits.ts";
import { exactly, roundToFloat, roundToInteger } from "../support/exact.ts";
import { MODES, sharedGpu, testInBothModes } from "../support/gpus.ts";
import { seeded } from "../support/seeded.ts";

const TYPES = {
  half: "f16",
  float: "f32",
  double: "f64",
  int: "i32",
  uint: "u32",
  ll: "i64",
  ull: "u64",
};
const COUNT = 20_000;

/** Up to 64 bits, in runs of zeros, ones and noise: ties and carries at every place. */
function runsOfBits(random) {
  let integer = 1n;
  for (let run = random.below(4); run >= 0; run--) {
    const width = random.below(random.pick([3, 30]));
    const bits = random.pick([0n, -1n, 1n, random.word64()]);
    integer = (integer << BigInt(width)) | BigInt.asUintN(width, bits);
  }
  return BigInt.asUintN(64, integer);
}

function inputsOf(type) {
  if (type === "f16") return new Float16Array(new Uint16Array(2 ** 16).map((_, k) => k).buffer);
  const random = seeded(5);
  const integers = Array.from({ length: COUNT }, () => random.pick([1n, -1n]) * runsOfBits(random));
  if (type[0] !== "f") {
    const width = Number(type.slice(1));
    const all = [0n, 1n << BigInt(width - 1), ...integers];
    return fromPatterns(type, all.map((integer) => BigInt.asUintN(width, integer)));
  }
  // The sizes at which some conversion changes its behaviour.
  const exponents = [-150, -126, -25, -14, -1, 15, 23, 31, 52, 63, 127];
  const numbers = integers.map((integer) => {
    const exponent = random.pick(exponents) + random.below(5) - 2;
    const scale = random.pick([exponent - (integer.toString(2).length - 1), -1, -random.below(40)]);
    return Number(integer) * 2 ** scale;
  });
  const noise = [...patterns(type, COUNT / 4, 6)].filter((x) => !Number.isNaN(x));
  const all = ARRAYS[type].from([...edges(type), ...numbers, ...noise]);
  bitsOf(all)[0] = type === "f32" ? 0x7fc00000 : 0x7ff8000000000000n;
  return all;
}

function toInteger(x, from, to, mode) {
  const width = BigInt(to.slice(1));
  const top = 1n << (width - 1n);
  if (Number.isNaN(x)) return from === "f32" && width === 32n ? 0n : top;
  const [least, most] = to[0] === "i" ? [-top, top - 1n] : [0n, 2n * top - 1n];
  const whole = Number.isFinite(x) ? roundToInteger(exactly(x), mode) : x;
  return BigInt.asUintN(Number(width), whole < least ? least : whole > most ? most : whole);
}

function expected(inputs, from, to, mode) {
  if (to[0] !== "f") return fromPatterns(to, [...inputs].map((x) => toInteger(x, from, to, mode)));
  const result = ARRAYS[to].from([...inputs], (x) => {
    if (from[0] !== "f") return roundToFloat([BigInt(x), 0], to, mode);
    return Number.isFinite(x) && x !== 0 ? roundToFloat(exactly(x), to, mode) : x;
  });
  const nan = { f16: 0x7fff, f32: from === "f16" ? 0x7fffffff : 0x7fc00000, f64: 0x7ff8n << 48n };
  const bits = bitsOf(result);
  result.forEach((x, k) => Number.isNaN(x) && (bits[k] = nan[to]));
  return result;
}

const inputs = Object.fromEntries(Object.values(TYPES).map((type) => [type, inputsOf(type)]));

for (const name of Object.keys(cast)) {
  const [, from, to, mode = "rn"] = /^([a-z]+)2([a-z]+)(?:_(r.))?$/.exec(name) ?? [];
  if (!TYPES[from] || !TYPES[to]) continue;
  Deno.test(`${name} agrees with exact arithmetic`, async () => {
    const x = inputs[TYPES[from]];
    const wanted = expected(x, TYPES[from], TYPES[to], mode);
    for (const [label, without] of Object.entries(MODES)) {
      const actual = await applied(await sharedGpu(without), cast[name], [x]);
      assertSameBits(actual, wanted, `${label} ${name}`, [x]);
    }
  });
}

testInBothModes("double2half rounds once, where two casts would not", async (gpu) => {
  const x = Float64Array.of(65519.999, 1 + 2 ** -11 + 2 ** -30, 2 ** -25 + 2 ** -70, -65520, NaN);
  const halves = fromPatterns("f16", [0x7bffn, 0x3c01n, 0x0001n, 0xfc00n, 0x7fffn]);
  assertSameBits(await applied(gpu, cast.double2half, [x]), halves, "double2half", [x]);
});

testInBothModes("NaN payloads cross between float and double, quieted", async (gpu) => {
  const floats = fromPatterns("f32", [0x7f800001n, 0xffc12345n]);
  const doubles = fromPatterns("f64", [0x7ff8000020000000n, 0xfff82468a0000000n]);
  assertSameBits(await applied(gpu, cast.float2double, [floats]), doubles, "float2double");
  const wide = fromPatterns("f64", [0x7ff0000000000001n, 0xfff02468bfffffffn]);
  const narrow = fromPatterns("f32", [0x7fc00000n, 0xffc12345n]);
  for (const mode of ["rn", "rz", "ru", "rd"]) {
    assertSameBits(await applied(gpu, cast[`double2float_${mode}`], [wide]), narrow, mode);
  }
});

testInBothModes("reinterpretations keep every bit", async (gpu) => {
  const words = seeded(7).words(COUNT);
  words.set([1, 0, 0x7f800001, 0x7ff00000, 0x80000000, 0x80000000]);
  const pairs = {
    float_as_int: "f32",
    int_as_float: "i32",
    float_as_uint: "f32",
    uint_as_float: "u32",
    double_as_longlong: "f64",
    longlong_as_double: "i64",
  };
  for (const [name, type] of Object.entries(pairs)) {
    const result = await applied(gpu, cast[name], [new ARRAYS[type](words.buffer)]);
    assertSameBits(new Uint32Array(result.buffer), words, name);
  }
  using doubles = gpu.upload(new Float64Array(words.buffer));
  using hi = cast.double2hiint(doubles);
  using lo = cast.double2loint(doubles);
  assertSameBits(await cast.hiloint2double(hi, lo).read(), await doubles.read(), "hiloint2double");
  assert.equal((await cast.hiloint2double(0x43300000, lo).read())[0], 2 ** 52 + 1);
});
