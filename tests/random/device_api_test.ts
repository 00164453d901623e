// The parts of the device API that the recordings do not reach.

import assert from "node:assert/strict";
import { kernel } from "../../mod.ts";
import { STATE_TYPES } from "../support/device_vectors.ts";
import { testInBothModes, testOnGpu } from "../support/gpus.ts";
import { boxMuller, philoxWord, uniformOf, uniformOfTwo } from "../support/philox.ts";
import { seeded } from "../support/seeded.ts";
import { assertNear } from "./checks.ts";

const SEED = 2n ** 35n + 9n;

/** Runs `steps` in a thread for each offset. `put(x)` records a value as a double. */
async function record(gpu, stateType, offsets, count, steps) {
  using program = await kernel(gpu, {
    inputs: { offsets: "u64" },
    buffers: { out: "f64" },
    params: { seed: "u64" },
    helpers: `var<private> at: u32;
      fn put(x: double) { out[at] = x; at++; }
      fn put_word(x: u32) { put(uint2double_rn(x)); }
      fn put_float(x: f32) { put(float2double(x)); }`,
    body: `at = ${count}u * i;
      let mean = float2double(0.5);
      let stddev = float2double(0.25);
      var state: ${stateType};
      curand_init(seed, ull(3u), offsets[i], &state);
      ${steps}`,
  });
  using out = gpu.alloc("f64", count * offsets.length),
    starts = gpu.upload(BigUint64Array.from(offsets));
  program.run(offsets.length, { offsets: starts, out, seed: SEED });
  const values = await out.read();
  return offsets.map((_, n) => [...values.subarray(count * n, count * (n + 1))]);
}

/** Philox's words from `offset` on, and the values that cuRAND makes of them. */
function model(offset) {
  const word = () => philoxWord(SEED, 3n, offset++);
  const double = () => uniformOfTwo(word(), word());
  return {
    word,
    double,
    uniform: () => uniformOf(word()),
    pair: () => boxMuller(uniformOf(word()), (word() + 0.5) * 2 ** -32),
    doublePair: () => boxMuller(double(), double()),
  };
}

const times = (count, make) => Array.from({ length: count }, make).flat();
const logNormal = (z) => Math.exp(0.5 + 0.25 * z);

/** Each wide draw, how to record a component, its model and its tolerance. */
const WIDE = [
  ["curand4(&state)", "put_word", (m) => times(4, m.word), 0],
  ["curand_uniform4(&state)", "put_float", (m) => times(4, m.uniform), 0],
  ["curand_uniform2_double(&state)", "put", (m) => times(2, m.double), 0],
  ["curand_uniform4_double(&state)", "put", (m) => times(4, m.double), 0],
  ["curand_normal2(&state)", "put_float", (m) => m.pair(), 1e-5],
  ["curand_normal4(&state)", "put_float", (m) => times(2, m.pair), 1e-5],
  ["curand_log_normal2(&state, 0.5, 0.25)", "put_float", (m) => m.pair().map(logNormal), 1e-5],
  [
    "curand_log_normal4(&state, 0.5, 0.25)",
    "put_float",
    (m) => times(2, m.pair).map(logNormal),
    1e-5,
  ],
  ["curand_normal4_double(&state)", "put", (m) => times(2, m.doublePair), 2e-14],
  [
    "curand_log_normal4_double(&state, mean, stddev)",
    "put",
    (m) => times(2, m.doublePair).map(logNormal),
    2e-14,
  ],
];

const OFFSETS = [0n, 1n, 2n, 3n, 2n ** 34n - 3n];

testInBothModes("Philox's wide draws take the next words, aligned or not", async (gpu) => {
  for (const [call, put, expect, tolerance] of WIDE) {
    const width = expect(model(0n)).length;
    const puts = [..."xyzw".slice(0, width)].map((part) => `${put}(wide.${part});`).join(" ");
    const steps =
      `for (var n = 0u; n < 2u; n++) { let wide = ${call}; ${puts} } put_word(curand(&state));`;
    (await record(gpu, STATE_TYPES.philox, OFFSETS, 2 * width + 1, steps)).forEach((values, n) => {
      const m = model(OFFSETS[n]);
      assertNear(
        values.slice(0, -1),
        [...expect(m), ...expect(m)],
        tolerance,
        `${call} at ${OFFSETS[n]}`,
      );
      assert.equal(values.at(-1), m.word());
    });
  }
});

testOnGpu("a kept normal outlasts other draws and skips, but not a log-normal", async (gpu) => {
  const steps = `put_float(curand_normal(&state));
    put_float(curand_normal2(&state).x);
    skipahead(ull(1u), &state);
    put_float(curand_normal(&state));
    put_float(curand_normal(&state));
    put_float(curand_log_normal(&state, 0.5, 0.25));
    put_float(curand_normal(&state));`;
  (await record(gpu, STATE_TYPES.philox, OFFSETS, 6, steps)).forEach((values, n) => {
    const m = model(OFFSETS[n]);
    const [first, fresh] = [m.pair(), m.pair(), m.word()];
    const expected = [
      first[0],
      fresh[0],
      first[1],
      m.pair()[0],
      logNormal(m.pair()[0]),
      m.pair()[0],
    ];
    assertNear(values, expected, 1e-5, `at ${OFFSETS[n]}`);
  });
});

for (const [engine, stateType] of Object.entries(STATE_TYPES)) {
  testInBothModes(`${engine}'s skips land where curand_init does`, async (gpu) => {
    const random = seeded(4);
    const offsets = [...OFFSETS, ...times(8, () => random.word64() >> 1n)];
    const skip = engine === "mrg32k3a" ? "skipahead_subsequence" : "skipahead_sequence";
    const rows = await record(
      gpu,
      stateType,
      offsets,
      2,
      `_ = curand(&state);
      skipahead(offsets[i], &state);
      ${skip}(ulonglong(i, 5u), &state);
      put_word(curand(&state));
      curand_init(seed, ulonglong(i + 3u, 5u), ull_add(ull_add(offsets[i], offsets[i]), ull(1u)), &state);
      put_word(curand(&state));`,
    );
    for (const [skipped, started] of rows) assert.equal(skipped, started);
    assert.equal(new Set(rows.flat()).size, offsets.length);
  });
}

testOnGpu("states last between launches, under either of XORWOW's names", async (gpu) => {
  const step = (type, body) => kernel(gpu, { outputs: { states: type, out: "f32" }, body });
  using start = await step(
    "curandState",
    `var s: curandState;
    curand_init(ull(1u), ull(i), ull(0u), &s);
    states[i] = s;
    _ = curand_normal(&s);
    out[i] = curand_normal(&s);`,
  );
  using next = await step(
    "curandStateXORWOW_t",
    "var s = states[i]; out[i] = curand_normal(&s); states[i] = s;",
  );
  using all = gpu.alloc("curandState", 101), out = gpu.alloc("f32", 100);
  const states = all.subarray(1);
  start.run(100, { states, out });
  const seconds = await out.read();
  next.run(100, { states, out });
  assert.notDeepEqual(await out.read(), seconds);
  next.run(100, { states, out });
  assertNear([...await out.read()], [...seconds], 1e-6, "the kept normal");
});
