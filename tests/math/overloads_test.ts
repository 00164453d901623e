// The math functions' names in users' code.

import assert from "node:assert/strict";
import { link } from "../../mod.ts";
import { BUILTIN_NAMES } from "../../src/lang/names.ts";
import { FUNCTION_NAMES, routineOf, typesOf } from "../../tools/math/mod.ts";
import { checkExpressions } from "../lang/running.ts";
import { testOnGpu } from "../support/gpus.ts";

/** These keep WGSL's meaning, which is not CUDA's. */
const WGSLS_OWN = ["round", "frexp", "modf"];

const declares = (code, routine) => code.includes(`fn ${routine}(`);

testOnGpu("a name without a suffix picks its routine by width, unless WGSL has it", (gpu) => {
  for (const name of FUNCTION_NAMES.filter((name) => !WGSLS_OWN.includes(name))) {
    for (const [type, real] of [["f32", "f32"], ["f64", "double"]]) {
      const args = typesOf(name, type).inputs.map((input) => input === "i32" ? "2" : "x");
      const code = link(`fn f(x: ${real}) { let y = ${name}(${args}); }`, gpu);
      const isLinked = type === "f64" || !BUILTIN_NAMES.includes(name);
      assert.equal(declares(code, routineOf(name, type)), isLinked, `${name} on ${real}`);
    }
  }
});

testOnGpu(
  "round, frexp and modf keep WGSL's meaning, and their suffixed names CUDA's",
  (gpu) =>
    checkExpressions(gpu, "f64", [
      ["round(x)", 2],
      ["dround(x)", 3],
      ["double(round(s))", 2],
      ["double(roundf(s))", 3],
      ["frexp(x).fract * double(frexp(x).exp)", 1.25],
      ["dfrexp(x).x * dfrexp(x).y", 1.25],
      ["modf(x).whole - dmodf(x).x", 1.5],
      ["double(modff(s).y + f32(ilogb(s) + ilogb(4 * x) + ilogb(16)))", 10],
      ["sincospi(x).x + double(sincospi(s).x + sincos(0.0).y)", 3],
      ["hypot(double2(x, 6), double2(6, 8)).y", 10],
      ["double(cbrt(vec2f(s, 27)).y)", 3],
    ], { before: "let s = f32(i) + 2.5;  let x = double(s);" }),
);

testOnGpu("a function with two results refuses vectors", (gpu) => {
  for (const type of ["vec2f", "double2"]) {
    assert.throws(() => link(`fn f(x: ${type}) { let y = sincos(x); }`, gpu), {
      message: new RegExp(`sincos gives two results, so it cannot take ${type}`),
    });
  }
});

testOnGpu(
  "a user's own function wins, and changes no routine that uses the library's",
  (gpu) =>
    checkExpressions(
      gpu,
      "f32",
      [["hypot(3.0, 4.0)", 7], ["truncf(1.5)", 3], ["modff(1.5).y", 1]],
      {
        helpers: `fn hypot(a: f32, b: f32) -> f32 { return a + b; }
      fn truncf(x: f32) -> f32 { return 2.0 * x; }`,
      },
    ),
);
