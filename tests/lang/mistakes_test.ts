import assert from "node:assert/strict";
import { kernel, link } from "../../mod.ts";
import { testInBothModes } from "../support/gpus.ts";
import { errorOf } from "./running.ts";

/** Each has § where the error must point, and what the message must tell the user to write. */
const IN_BODY = [
  ["y[i] = x[i]§\ny[i] = 1.0;", "expected `;`"],
  ["y[i] = §(x[i] + 1.0;", 'add ")"'],
  ["§float a = 1.0;", "var a: f32"],
  ["§const double a = 1.0;", "const a: double"],
  ["for (§int k = 0; k < 3; k++) {}", "var k: i32"],
  ["y[i] = x[i] > 0.0 §? 1.0 : 0.0;", "select(b, a, condition)"],
  ["if (x[i] > 0.0) §y[i] = 1.0;", "needs braces"],
  ["y[i] = §(float)i;", "f32(...)"],
  ["y[i] = x[i] §** 2.0;", "pow(x, y)"],
  ["y[i] = §x[i] ^ 2.0;", "pow(x, y)"],
  ["y[i] = §Math.exp(x[i]);", "exp(...)"],
  ["y[i] = 1.0 §− x[i];", "write -"],
  ["y[i] = §2x[i];", "2 * x"],
  ["let n = §5ULL;", "write 5"],
  ["var k = 0; y[k§++] = 1.0;", "k++;"],
  ["if (i §=== 0u) {}", "write == in"],
  ["if (i §= 0u) {}", "== to compare"],
  ["if (i > 0u §and i < 9u) {}", "write &&"],
  ["let a = §[1.0, 2.0];", "array(a, b, c)"],
  ["let §target = 1.0;", "choose another name"],
  ["§let a: f32;", "write var a"],
  ["§fn f() {}", "move it to helpers"],
  ["§#define N 3", "const N"],
  ["y[i] = §rte;", "did you mean rate?"],
  ["y[i] = §normcfd(x[i]);", "did you mean normcdf?"],
  ["y[i] = §threadIdx.x;", "f32("],
  ["var a: §float = 1.0;", "write f32"],
  ["{ let a = 1.0; } y[i] = §a;", "declare it before"],
  ["let a = 1.0; let §a = 2.0;", "a = ..."],
  ["let a = 1.0; §a = 2.0;", "declare it with var"],
  ["for (let k = 0; k < 3; §k++) {}", "declare it with var"],
  ["§x[i] = 1.0;", "outputs or buffers"],
  ["§rate = 0.5;", "var my_rate = rate;"],
  ["§y = 1.0;", "y[i] = ..."],
  ["y[i] = §x * 2.0;", "x[i]"],
  ["y[i] = §x[i] * i;", "f32(i)"],
  ["y[i] = §rate * x[i];", "f32(rate), or write double(x[i])"],
  ["let h = 0.1; d[i] = §rate * h;", "let h: double"],
  ["d[i] = §rate / i;", "double(i)"],
  ["y[i] = §exp(rate);", "f32(exp(rate))"],
  ["var sum = 0.0; §sum += rate;", "var sum: double"],
  ["d[i] = §max(rate, x[i]);", "double(x[i])"],
  ["y[i] = sqrt(§i);", "f32(i)"],
  ["y[i] = §expf(rate);", "f32(rate)"],
  ["y[i] = §pow(x[i]);", "takes 2, not 1"],
  ["y[i] = §select(i > 0u, x[i], 2.0);", "select(if_false, if_true, condition)"],
  ["y[§x[i]] = 1.0;", "u32(x[i])"],
  ["if §(i) {}", "i != 0"],
  ["if (§0.0 < x[i] < 1.0) {}", "a < x && x < b"],
  ["y[i] = f32(x.§length);", "arrayLength(&x)"],
  ["d[i] = double2(rate).§z;", "x, y"],
  ["var state: curandState; y[i] = §curand_uniform(state);", "&state"],
  ["var s = 1; y[i] = §curand_normal(&s);", "var state: curandState"],
  ["atomicAdd(§&y[0], 1.0);", "atomic<u32>"],
  ["var a: §array<f32>;", "array<f32, N>"],
  ["y[i] = f32(§rate[0]);", "remove the [...]"],
  ["let k: u32 = §5000000000;", "longlong"],
  ["const n: ulonglong = §5000000000u;", "without its suffix"],
  ["const n: longlong = -§2147483648i;", "from -2147483648 to 2147483647"],
  ["const h = double(§1e39f);", "without its suffix"],
  ["const n: ulonglong = u32(§-1);", "u32(longlong(...))"],
  ["const h = double2(vec2i(§vec2(1, 3000000000)));", "does not fit i32"],
  ["const n: ulonglong = 1u << §40;", "shift a ulonglong"],
  ["const n: longlong = 8i >> §32;", "below 32"],
  ["const n: longlong = §1i << 31;", "shift a longlong"],
  ["const n: ulonglong = 1u / §0u;", "cannot be divided by 0"],
  ["const n = 1 + longlong(7) % §(2 - 2);", "cannot be divided by 0"],
  ["const h = double2(vec2u(4) / §vec2u(1, 0));", "cannot be divided by 0"],
  ["const none = 0u; const each = 4u / §none; const h = double(each);", "cannot be divided by 0"],
  ["const c = §rate * 2;", "let c"],
  ["return §x[i];", "assign it to an output"],
  ["§break;", "return"],
  ["§switch i { case 0u: {} }", "default: {}"],
  ["let bits = §bitcast<vec2u>(rate);", "x.bits"],
  ["d[i] = §shfl_down(rate, 1);", "tile32(local_index)"],
];

const IN_HELPERS = [
  ["§float f(float a) { return a; }", "fn f(x: f32)"],
  ["fn f(§float a) {}", "a: f32"],
  ["§let a = 1.0;", "write const"],
  ["§y[0] = 1.0;", "move this to body"],
  ["§var a: f32;", "var<private> a"],
  ["struct S { a: f32§; b: f32; }", "comma"],
  ["fn f(a: f32) { return §a; }", "-> f32"],
  ["fn f(a: f32) -> f32 { if (a > 0.0) { return a; } §}", "add a return"],
  ["fn §f(n: u32) -> u32 { return f(n - 1u); }", "write a loop"],
  ["fn f() -> f32 { return x[§i]; }", "pass it as an argument"],
  ["fn §max(a: f32) {}", "choose another name"],
];

const INTERNALS =
  /lw_|lanewise_|naga|Scalar|Handle|\[\d+\] |Expression|abstract|\bnull\b|undefined/;

function checkMessage({ message }, part, marked, advice) {
  const lines = marked.slice(0, marked.indexOf("§")).split("\n");
  const place = `${part}, line ${lines.length}, column ${lines.at(-1).length + 1}: `;
  const [headline] = message.split("\n");
  assert.ok(
    headline.includes(place) && headline.includes(advice) && !INTERNALS.test(headline),
    `${marked}\n${message}`,
  );
}

testInBothModes("a newcomer's mistake gets its line, its column and what to write", async (gpu) => {
  const spec = {
    inputs: { x: "f32" },
    outputs: { y: "f32", d: "f64" },
    params: { rate: "f64" },
    body: "",
  };
  const failures = [];
  for (const [part, mistakes] of [["body", IN_BODY], ["helpers", IN_HELPERS]]) {
    for (const [text, advice] of mistakes) {
      const marked = `// é\nconst before = double(1) + 2; ${text}`;
      try {
        checkMessage(
          await errorOf(() => kernel(gpu, { ...spec, [part]: marked.replace("§", "") })),
          part,
          marked,
          advice,
        );
      } catch (error) {
        failures.push(`${text}: ${error.message}`);
      }
    }
  }
  assert.equal(failures.join("\n\n"), "");
});

testInBothModes(
  "an error that only the compiler finds has its place, past lowered code",
  async (gpu) => {
    const body =
      "let a = double(i) *\n 2.0 + 1.0; let b = a + 0.5; let m = mat2x2f(1.0, 2.0, 3.0);";
    const { location, message } = await errorOf(() => kernel(gpu, { body }));
    assert.deepEqual([location.part, location.line, location.column], ["body", 2, 38], message);
    assert.ok(!/lw_|lanewise_|naga|Scalar|\[\d+\]/.test(message), message);
  },
);

testInBothModes(
  "link names the place of a mistake, and keeps the lines of what it lowers",
  async (gpu) => {
    const marked = "fn f(a: double, b: f32) -> double {\n  return §a + b; }";
    checkMessage(
      await errorOf(() => link(marked.replace("§", ""), gpu)),
      "source",
      marked,
      "double(b)",
    );
    const source = `fn f(a: double) -> double { // one
    var b = a * // two
      (a + 1.0);
    for (var k = 0; k < 2; b += /* x
      */ 1.0) { b /= 3; }
    return b; }
  const last = 1;`;
    assert.equal(link(source, gpu).split("\n").findIndex((line) => line.includes("const last")), 6);
  },
);
