import assert from "node:assert/strict";
import { elementary } from "../../src/core/elementary.ts";
import { vectorsOf } from "../math/cases.ts";

const NAMES = "exp exp2 pow log log2 inverseSqrt sin cos tan asin acos atan atan2 sinh cosh tanh " +
  "asinh acosh atanh";
const EACH = 60;

Deno.test("the host's functions of constants give MPFR's results", () => {
  for (const name of NAMES.split(" ")) {
    for (const type of ["f32", "f64"]) {
      const { inputs, expected: [{ rounded }] } = vectorsOf(name.replace("inverseS", "rs"), type);
      for (let k = 0; k < rounded.length; k += Math.ceil(rounded.length / EACH)) {
        const args = inputs.map((input) => input[k]);
        // Only the sign of this may be used.
        const rough = 0.75 * rounded[k] || rounded[k];
        if (!args.every(Number.isFinite) || (args.length === 2 && args[0] === 0)) continue;
        const found = elementary(name, args, rough, type === "f32");
        assert.equal(found, rounded[k], `${name}(${args}) in ${type} is ${found}`);
      }
    }
  }
});
