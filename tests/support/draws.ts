export const ENGINES = ["philox", "xorwow", "mrg32k3a", "mtgp32", "mt19937", "sobol32", "sobol64"];

/** A draw of each shape: one or two words a value, single or in pairs, with a table or without. */
export const DRAWS = [
  { call: "uniform", type: "f32" },
  { call: "uniform", type: "f64" },
  { call: "normal", type: "f32", options: { mean: 1, stddev: 2 } },
  { call: "poisson", type: "u32", options: { lambda: 50 } },
  { call: "poisson", type: "u32", options: { lambda: 9000 } },
];

/** Reads `length` values of `draw`. */
export function take(gpu, rng, { call, type, options }, length) {
  using out = gpu.alloc(type, length);
  return rng[call](out, options).read();
}

/** Like `assert.deepEqual` on long typed arrays, with a short message. */
export function assertSameValues(actual, expected, what) {
  if (actual.length !== expected.length) {
    throw new Error(`${what}: ${actual.length} values, expected ${expected.length}`);
  }
  const at = expected.findIndex((value, n) => !Object.is(value, actual[n]));
  if (at >= 0) throw new Error(`${what}: element ${at} is ${actual[at]}, expected ${expected[at]}`);
}
