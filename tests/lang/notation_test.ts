import assert from "node:assert/strict";
import { testInBothModes } from "../support/gpus.ts";
import { checkExpressions, outputOf } from "./running.ts";

testInBothModes("a literal takes the type of its place, with all its bits", async (gpu) => {
  const helpers = `const TENTH = 0.1; const H: double = 1.0 / 3.0; const TWICE = H * 2 + TENTH;
    const WEIGHTS = array(0.1, 0.2, 0.7); const AXIS = double3(0.1, 0, -1) * H; alias real = double;
    struct Pair { a: double, n: ulonglong }
    var<private> start: double = sqrt(2.0) * H;
    fn same(x: double) -> double { return x; }
    fn tenth() -> real { return 0.1; }`;
  await checkExpressions(gpu, "f64", [
    ["0.1", 0.1],
    ["-0.0", -0],
    ["5e-324", 5e-324],
    ["0x1.fffffffffffff7p1023", Number.MAX_VALUE],
    ["9007199254740993", 2 ** 53],
    ["1 / 2", 0],
    ["one * (1 / 2 + 0.1)", 0.1],
    ["TENTH + 0.2", 0.1 + 0.2],
    ["TWICE", 1 / 3 * 2 + 0.1],
    ["AXIS.x", 0.1 * (1 / 3)],
    ["start", Math.SQRT2 * (1 / 3)],
    ["same(0.1) + tenth() + real(0.1)", 0.1 + 0.1 + 0.1],
    ["Pair(0.1, 5).a", 0.1],
    ["select(0.1, 0.2, i == 0u) * 3", 0.2 * 3],
    ["one * select(1, -1, i == 0u)", -1],
    ["max(select(0.1, 0.3, i > 0u), 0.05)", 0.1],
    ["WEIGHTS[i + 2] * one", 0.7],
    ["array<double, 2>(0.1, 0.3)[i]", 0.1],
    ["double(h)", Math.fround(0.1)],
    ["double(0.1f)", Math.fround(0.1)],
    ["normcdf(0.0)", 0.5],
    ["double(vec2u(0u, 0x3ff80000u))", 1.5],
    ["1.0 / (one - 1)", Infinity],
  ], { helpers, before: "let one = double(i + 1u); let h = 0.1;" });
});

testInBothModes(
  "a constant has the special cases of C99 and IEEE 754, as a run does",
  async (gpu) => {
    const helpers = "const ZERO = double(0); const INF = 1 / ZERO; const NAN = ZERO / ZERO;";
    const cases = [
      ["pow(ZERO + 1, NAN)", 1],
      ["pow(ZERO + 1, -INF)", 1],
      ["pow(ZERO - 1, INF)", 1],
      ["pow(ZERO - 1, NAN)", NaN],
      ["min(ZERO, -ZERO)", -0],
      ["min(-ZERO, ZERO)", -0],
      ["max(ZERO, -ZERO)", 0],
      ["max(-ZERO, ZERO)", 0],
      ["saturate(-ZERO)", 0],
    ];
    const before = cases.map(([text], k) => `const C${k} = ${text};`).join("\n");
    const constants = cases.map(([, expected], k) => [`C${k}`, expected]);
    await checkExpressions(gpu, "f64", [...cases, ...constants], { helpers, before });
  },
);

testInBothModes(
  "64-bit integers take literals, widen from 32 bits, count and index",
  async (gpu) => {
    const helpers =
      "const ALL = 0xffffffffffffffff; const TOP = 1 << 63; const NEXT = ulonglong(ALL) - 1;";
    const before = `var k: ulonglong = 0xffffffff; k++; var down = longlong(0); down--;
    var sum = ulonglong(); for (var n: ulonglong = 1 << 40; n < (1 << 40) + 3; n++) { sum += n; }
    let table = array(5u, 6u, 7u);`;
    await checkExpressions(gpu, "u64", [
      ["18446744073709551615", 2n ** 64n - 1n],
      ["ALL - TOP", 2n ** 63n - 1n],
      ["NEXT", 2n ** 64n - 2n],
      ["u32(ALL >> 40)", 2n ** 24n - 1n],
      ["4294967295u", 2n ** 32n - 1n],
      ["1u << 31", 2n ** 31n],
      ["ulonglong(-1i << 31)", 2n ** 64n - 2n ** 31n],
      ["u32(longlong(-1))", 2n ** 32n - 1n],
      ["k", 2n ** 32n],
      ["sum", 3n * 2n ** 40n + 3n],
      ["i + 7u", 7n],
      ["1 << (i + 40u)", 2n ** 40n],
      ["ulonglong(down)", 2n ** 64n - 1n],
      ["ulonglong(down + (i32(i) - 5))", 2n ** 64n - 6n],
      ["ulonglong(1, 2)", 2n ** 33n + 1n],
      ["table[k >> 31]", 7n],
      ["clamp(k, 1, 9)", 9n],
      ["countOneBits(k - 1) + countLeadingZeros(k) * 100 + countTrailingZeros(k) * 10000", 323132n],
      ["firstLeadingBit(k + 1) + firstTrailingBit(k * 6) * 100", 3332n],
      ["reverseBits(k)", 2n ** 31n],
      ["ulonglong(sign(down * 9) + abs(down * 4))", 3n],
    ], { helpers, before });
  },
);

testInBothModes("conversions round to nearest, toward zero, or wrap", async (gpu) => {
  const before =
    "let x = double(i) - 2.75; let big = ulonglong(i) + 0xfffffffffffffbff; let small = i32(i) - 3;";
  await checkExpressions(gpu, "f64", [
    ["double(f32(x + 0.1))", Math.fround(-2.75 + 0.1)],
    ["double(i32(x))", -2],
    ["double(u32(-x))", 2],
    ["double(u32(x))", 0],
    ["double(longlong(x * 1e15))", -2.75e15],
    ["double(big)", 2 ** 64 - 2048],
    ["double(f32(big))", 2 ** 64],
    ["double(i32(big))", -1025],
    ["double(u32(big))", 2 ** 32 - 1025],
    ["double(longlong(big))", -1025],
    ["double(ulonglong(small))", 2 ** 64],
    ["double(longlong(f32(small) * 0.5))", -1],
    ["double(x < 0) + double(bool(x))", 2],
    ["double(vec3f(double3(x) * 2).y)", -5.5],
    ["double3(vec3i(1, small, 3)).y", -3],
  ], { before });
});

testInBothModes("vectors of doubles work by component", async (gpu) => {
  const before = `var v = make_double3(1, 2, 2); let w = double4(double2(0.5, 4), 1, 8);
    var u = v; u *= 2; u -= v; u.y += 0.1; u[2] = 7;`;
  await checkExpressions(gpu, "f64", [
    ["length(v)", 3],
    ["normalize(v).z", 2 / 3],
    ["distance(v, -v)", 6],
    ["u.x + u.y * 10 + u.z * 100", 1 + 2.1 * 10 + 700],
    ["(w % 3).w", 2],
    ["w[i + 1]", 4],
    ["select(v, -v, v > 1.5).y + select(v, -v, v > double3(1.5)).x", -1],
    ["select(w.xy, w.zw, i == 0u).y", 8],
    ["double(all(v == v) && !any(v != v))", 1],
    ["clamp(w, double4(1), double4(2)).x + sqrt(w).y + max(v, 5).x", 8],
    ["reflect(v, double3(0, 1, 0)).y", -2],
  ], { before });
});

testInBothModes("a function's name picks its routine by the arguments", async (gpu) => {
  const unary = [
    "exp",
    "log",
    "sqrt",
    "sin",
    "cos",
    "erf",
    "erfc",
    "erfcinv",
    "expm1",
    "log1p",
    "normcdf",
    "normcdfinv",
    "rsqrt",
  ];
  const before = "let x = double(i) + 0.3; let s = f32(x);";
  await checkExpressions(gpu, "u32", [
    ...unary.map((name) => [`u32(${name}(x) == d${name}(x))`, 1]),
    ...unary.slice(5).map((name) => [`u32(${name}(s) == ${name}f(s))`, 1]),
    ["u32(pow(x, 2.5) == dpow(x, 2.5) && fma(x, x, 1) == dfma(x, x, 1))", 1],
    [
      "u32(fmod(x, 0.25) == x % 0.25 && fmax(s, 1) == 1.0 && fabs(-x) == x && copysign(2, -x) == -2)",
      1,
    ],
    ["u32(isnan(sqrt(-x)) && isinf(1 / (x - x)) && !isnan(s) && signbit(-s))", 1],
    ["u32(erfc(vec2f(s)).y == erfcf(s) && exp2(x * 0 + 10) == 1024)", 1],
  ], { before });
});

testInBothModes("tile calls pick their size and type", async (gpu) => {
  const body = `let t = tile4(local_index); let x = double(i) + 0.5;
    out[i] = shfl_down(t, x, 1) + 100 * double(reduce_add(t, i)) + 1e4 * double(ballot(t, x > 2)) +
      1e6 * double(thread_rank(t) + size(t) + u32(all(t, i < 4u))) + f32_sum(t);`;
  const helpers =
    "fn f32_sum(t: thread_block_tile_4) -> double { return double(inclusive_scan(t, 0.25)); }";
  const expected = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
    const [rank, isFirst] = [i % 4, i < 4];
    return i + (rank < 3 ? 1.5 : 0.5) + 100 * (isFirst ? 6 : 22) + 1e4 * (isFirst ? 12 : 15) +
      1e6 * (rank + 4 + Number(isFirst)) + 0.25 * (rank + 1);
  });
  assert.deepEqual(await outputOf(gpu, "f64", 8, body, { count: 8, helpers }), expected);
});

testInBothModes(
  "new names yield to the user's own, and the library's survive being hidden",
  async (gpu) => {
    const helpers = `struct double3 { a: u32 } fn erfc(x: u32) -> u32 { return x + 1u; }
    fn dadd(x: u32) -> u32 { return 2u * x; } fn make_double3() -> u32 { return 5u; }
    fn size(n: u32) -> u32 { return n; }`;
    const before = "let x = double(i) + 2; let dmul = 3u; let ull = 4u; let double = 5u;";
    await checkExpressions(gpu, "u32", [
      ["double3(7u).a + erfc(1u) + make_double3() + size(1u)", 15],
      ["dadd(u32(x + x * 0.5))", 6],
      ["dmul + u32(ulonglong(ull) + double)", 12],
      ["u32(length(double4(x).xyz * 0 + x) > 3)", 1],
    ], { helpers, before });
  },
);

testInBothModes("operators group as in C where WGSL wants parentheses", async (gpu) => {
  await checkExpressions(gpu, "u32", [
    ["(6u + i) & 3u | 8u", 10],
    ["1u << i + 2u", 4],
    ["1u ^ 3u & 2u + i", 3],
    ["u32(i == 0u || i == 1u && i == 2u)", 1],
    ["u32(x > x * 0.5 + 1.5)", 0],
    ["u32(select(x, 1.0, x < 3.0) > 0.5)", 1],
  ], { before: "let x = double(i) + 2;" });
});

testInBothModes("helpers see a parameter wherever its name meant nothing", async (gpu) => {
  const helpers = `const own = 1.0;
    fn f() -> double { return rate * own + pair.y + double(n); }
    fn g(rate: double) -> double { return rate; }`;
  const params = { rate: "f64", own: "f64", pair: "double2", n: "u64" };
  const values = { rate: 0.1, own: 50, pair: [1, 2], n: 2n ** 40n };
  await checkExpressions(gpu, "f64", [["f()", 0.1 + 2 + 2 ** 40], ["g(own)", 50]], {
    helpers,
    params,
    values,
  });
});
