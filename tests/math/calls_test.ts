import assert from "node:assert/strict";
import { HybMath, math, openGpu } from "../../mod.ts";
import { LEAST_PACKED_LENGTH } from "../../src/elementwise/submit.ts";
import { contextOf } from "../../src/gpu/gpu.ts";
import { applied, ARRAYS, assertSameBits } from "../support/bits.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";

/** Calls that WGSL's builtins get wrong: name, arguments, result, and its slack in ulps. */
const EXAMPLES = {
  f32: [
    ["sin", [1e10], -0.48750603, 1],
    ["log", [2 ** -149], -103.27893, 1],
    ["expm1", [-88], -1, 0],
    ["expm1", [90], Infinity, 0],
  ],
  f64: [
    ["sin", [1e22], -0.8522008497671888, 1],
    ["erfcinv", [1e-30], 8.1486162231698646, 2],
  ],
};

for (const [type, examples] of Object.entries(EXAMPLES)) {
  const Floats = ARRAYS[type];
  const on = (gpu, name, ...inputs) => applied(gpu, math[name], inputs.map((x) => Floats.from(x)));

  testInBothModes(`the documented ${type} examples hold`, async (gpu) => {
    for (const [name, [x], wanted, slack] of examples) {
      const [[result], [rounded]] = [await on(gpu, name, [x]), Floats.of(wanted)];
      const ulp = 2 ** (Math.floor(Math.log2(Math.abs(wanted))) - (type === "f32" ? 23 : 52));
      assert.ok(
        result === rounded || Math.abs(result - rounded) <= slack * ulp,
        `${name}: ${result}`,
      );
    }
    assert.deepEqual(await on(gpu, "fmod", [-5, 1e10], [3, 3]), Floats.of(-2, 1));
  });

  testInBothModes(`pow ${type} is exact where the result is representable`, async (gpu) => {
    const cases = [[-2, 3, -8], [4, 0.5, 2], [2, -149, 2 ** -149], [2, 127, 2 ** 127], [
      0.25,
      -1.5,
      8,
    ]];
    for (let base = -40; base <= 40; base++) {
      for (let y = 0, power = 1; y < 25 && Math.abs(power) <= 2 ** 24; y++, power *= base) {
        cases.push([base, y, power]);
      }
    }
    const [x, y, powers] = [0, 1, 2].map((k) => cases.map((each) => each[k]));
    assert.deepEqual(await on(gpu, "pow", x, y), Floats.from(powers));
  });
}

testOnGpu("each HybMath name is the function that it says", async (gpu) => {
  const results = {
    Abs: [[-2.5], 2.5],
    Fabs: [[-2.5], 2.5],
    Ceil: [[-2.5], -2],
    Floor: [[-2.5], -3],
    Sqrt: [[4], 2],
    Rsqrt: [[4], 0.5],
    Exp: [[1], Math.E],
    Expm1: [[1], Math.E - 1],
    Log: [[2], Math.LN2],
    Pow: [[-2, 3], -8],
    Mod: [[-5, 3], -2],
    Sin: [[1], Math.sin(1)],
    Cos: [[1], Math.cos(1)],
    InvErfC: [[1e-30], 8.148616],
  };
  assert.deepEqual(Object.keys(HybMath), Object.keys(results));
  for (const [name, [[x, ...more], wanted]] of Object.entries(results)) {
    using array = gpu.upload(Float32Array.of(x));
    const [result] = await HybMath[name](array, ...more, array).read();
    assert.ok(Math.abs(result / wanted - 1) < 3e-7, `${name} gave ${result}`);
  }
});

testOnGpu("a math function refuses integers and mixed widths, and names itself", (gpu) => {
  assert.throws(() => math.sin(gpu.alloc("i32", 4)), {
    name: "TypeError",
    message: /math\.sin.*i32/,
  });
  assert.throws(
    () => math.pow(gpu.alloc("f32", 4), gpu.alloc("f64", 4)),
    { name: "TypeError", message: /math\.pow.*f64/ },
  );
});

testOnGpu("a call with two results fills its outs, of which either may be x", async (gpu) => {
  const x = Float64Array.of(-2.75, 12);
  const read = (arrays) => Promise.all(arrays.map(async (array) => [...await array.read()]));
  for (const place of [0, 1]) {
    const out = [gpu.upload(x), gpu.upload(x)];
    const results = math.modf(out[place], out);
    assert.ok(results[0] === out[0] && results[1] === out[1]);
    assert.deepEqual(await read(results), [[-0.75, 0], [-2, 12]]);
  }
  const [fractions, exponents] = math.frexp(gpu.upload(x));
  assert.deepEqual(await exponents.read(), Int32Array.of(2, 4));
  assert.deepEqual(await math.ldexp(fractions, exponents).read(), x);
  assert.deepEqual(await math.ldexp(fractions, -1).read(), Float64Array.of(-0.34375, 0.375));
});

testOnGpu("a call refuses unfit outs and counts before it writes anything", async (gpu) => {
  const [x, other] = [gpu.upload(Float32Array.of(1.5, 2.5)), gpu.alloc("f32", 2)];
  const refusals = [
    [() => math.modf(x, x), /out of math\.modf must be a list of two arrays/],
    [() => math.modf(x, [x, x]), /two outs of math\.modf overlap/],
    [() => math.modf(x, [other, gpu.alloc("f32", 3)]), /Out 2 of math\.modf has length 3/],
    [() => math.frexp(x, [other, x]), /Out 2 of math\.frexp.*i32/],
    [() => math.ldexp(x, 0.5), /Operand 2 of math\.ldexp.*0\.5/],
    [() => math.ldexp(x, x), /Operand 2 of math\.ldexp.*i32/],
    [() => math.ilogb(3), /Operand 1 of math\.ilogb/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { message });
  assert.deepEqual([...await x.read(), ...await other.read()], [1.5, 2.5, 0, 0]);
});

testOnGpu("two results fill long arrays and neighbouring views, and nothing else", async (gpu) => {
  for (
    const [type, start, length] of [["f32", 1, 5], ["f64", 3, 70001], ["f32", 0, 70002], [
      "f64",
      0,
      0,
    ]]
  ) {
    const x = new ARRAYS[type](length).map((_, k) => k + 0.25);
    const whole = gpu.upload(new ARRAYS[type](start + 2 * length + 1).fill(-1));
    const out = [0, 1].map((k) => whole.subarray(start + k * length, start + (k + 1) * length));
    math.modf(gpu.upload(x), out);
    const wanted = [...Array(start).fill(-1), ...x.map(() => 0.25), ...x.keys(), -1];
    assertSameBits(await whole.read(), ARRAYS[type].from(wanted), `modf of ${length}`);
  }
});

testOnGpu("the packs of a call with an exponent hold the right elements", async (gpu) => {
  // A software driver takes one element at a time, unless it is told otherwise.
  using hardware = await openGpu({ device: gpu.device });
  contextOf(hardware).target = { ...contextOf(hardware).target, software: false };
  for (const type of ["f32", "f64"]) {
    const x = new ARRAYS[type](LEAST_PACKED_LENGTH + 3).map((_, k) => k + 1);
    const [fractions, exponents] = math.frexp(hardware.upload(x));
    assertSameBits(await exponents.read(), Int32Array.from(x, (v) => 32 - Math.clz32(v)), "frexp");
    assertSameBits(await math.ldexp(fractions, exponents).read(), x, "ldexp");
  }
});
