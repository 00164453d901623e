// Sobol states, the wide and tabled Poisson draws, and the host API's tables, against real cuRAND.

import assert from "node:assert/strict";
import { createGenerator, curand, curandDirectionVectorSet, kernel, struct } from "../../mod.ts";
import { drained } from "../support/fits.ts";
import { testOnGpu } from "../support/gpus.ts";
import { vectorLines } from "../support/vectors.ts";

const ROWS = Map.groupBy(
  vectorLines("curand_states.jsonl").map((line) => JSON.parse(line)),
  (row) => row.state,
);
const PHILOX = "curandStatePhilox4_32_10_t";

/** Each recorded call, and how near its values must be. */
const SOBOL_CALLS = {
  uniform: ["curand_uniform(&state)", 0],
  uniform_double: ["curand_uniform_double(&state)", 0],
  normal: ["curand_normal(&state)", 1e-5],
  normal_double: ["curand_normal_double(&state)", 2e-14],
  log_normal: ["curand_log_normal(&state, 0.5, 0.25)", 1e-5],
  log_normal_double: ["curand_log_normal_double(&state, 0.5, 0.25)", 2e-14],
};
const RATES = [4, 999, 5000];

for (const [state, rows] of ROWS) {
  if (state === PHILOX) continue;
  const [bits, isScrambled] = [state.includes("64") ? 64 : 32, state.includes("Scrambled")];
  const [word, typed] = bits === 64 ? ["u64", BigInt] : ["u32", Number];

  testOnGpu(`${state} gives cuRAND's values, and lasts between launches`, async (gpu) => {
    const Start = struct("Start", { vectors: [word, bits], constant: word, offset: word });
    using start = await kernel(gpu, {
      inputs: { starts: Start },
      outputs: { states: state },
      body: `let s = starts[i];
        curand_init(s.vectors, ${isScrambled ? "s.constant," : ""} s.offset, &states[i]);`,
    });
    // A scrambled state differs only in its start.
    const calls = isScrambled ? {} : SOBOL_CALLS;
    const rates = isScrambled ? [] : RATES;
    const perRow = 12 * (Object.keys(calls).length + rates.length);
    using draw = await kernel(gpu, {
      inputs: { states: state },
      outputs: { points: word },
      buffers: { values: "f64" },
      body: `var state = states[i];
        var skipping = state;
        var at = ${perRow} * i;
        for (var k = 0u; k < 12; k++) {
          let before = state;
          ${
        Object.values(calls).map(([call]) => `values[at] = double(${call}); at++; state = before;`)
          .join("\n")
      }
          for (var r = 0; r < ${rates.length}; r++) {
            ${
        isScrambled
          ? ""
          : `values[at] = double(curand_poisson(&state, double(array(${RATES})[r])));`
      }
            at++;
            state = before;
          }
          skipahead(1000003, &skipping);
          points[24 * i + k] = curand(&state);
          points[24 * i + 12 + k] = curand(&skipping);
        }`,
    });
    using starts = gpu.upload(
      Start,
      rows.map(({ vectors, constant, offset }) => (
        { vectors: vectors.map(typed), constant: typed(constant), offset: typed(offset) }
      )),
    );
    using states = gpu.alloc(state, rows.length), points = gpu.alloc(word, 24 * rows.length);
    using values = gpu.alloc("f64", perRow * rows.length);
    start.run(rows.length, { starts, states });
    draw.run(rows.length, { states, points, values });
    const expected = rows.flatMap((row) => [...row.curand, ...row.skipahead]).map(typed);
    assert.deepEqual([...await points.read()], expected);

    const fields = [...Object.keys(calls), ...rates.map((rate) => `poisson_${rate}`)];
    (await values.read()).forEach((value, at) => {
      const [row, field] = [rows[Math.floor(at / perRow)], fields[at % fields.length]];
      const wanted = row[field][Math.floor(at % perRow / fields.length)];
      const isNear =
        Math.abs(value - wanted) <= (calls[field]?.[1] ?? 0) * Math.max(1, Math.abs(wanted));
      assert.ok(isNear, `${field} from ${row.offset} gives ${value}, not ${wanted}`);
    });
  });
}

testOnGpu("curand_poisson4 and curand_discrete give cuRAND's counts", async (gpu) => {
  const api = curand(gpu);
  using draw = await kernel(gpu, {
    tables: { table: "u32" },
    buffers: { out: "vec4u" },
    params: { lambda: "f64", seed: "u64", subsequence: "u64" },
    body: `var a: ${PHILOX};
      curand_init(seed, subsequence, 0, &a);
      var b = a;
      var c = a;
      for (var k = 0u; k < 3; k++) {
        out[k] = curand_poisson4(&a, lambda);
        out[3 + k] = curand_discrete4(&b, table);
        var four = vec4u();
        for (var n = 0u; n < 4; n++) { four = vec4u(four.yzw, curand_discrete(&c, table)); }
        out[6 + k] = four;
      }`,
  });
  using out = gpu.alloc("u32", 36);
  for (const { lambda, seed, subsequence, poisson4, discrete4, discrete } of ROWS.get(PHILOX)) {
    const { status, distribution: table } = api.curandCreatePoissonDistribution(lambda);
    draw.run(1, { table, out, lambda, seed: BigInt(seed), subsequence: BigInt(subsequence) });
    assert.deepEqual([status, api.curandDestroyDistribution(table)], [0, 0]);
    assert.equal(api.curandDestroyDistribution(table), 101);
    const counts = [...await out.read()];
    assert.deepEqual(counts.slice(12), [...discrete4, ...discrete], `the table of ${lambda}`);
    // Between these rates cuRAND's own method is biased, and ours is curand_poisson's.
    if (lambda < 64 || lambda > 4000) assert.deepEqual(counts.slice(0, 12), poisson4, `${lambda}`);
    else assert.ok(counts.slice(0, 12).every((k) => Math.abs(k - lambda) < 5 * Math.sqrt(lambda)));
  }
  assert.deepEqual(api.curandCreatePoissonDistribution(0), { status: 104, distribution: null });
});

testOnGpu("the host API's tables are cuRAND's, or those that its generators use", async (gpu) => {
  const api = curand(gpu);
  assert.deepEqual(api.curandGetVersion(), { status: 0, version: 10400 });
  for (const [bits, call] of [[32, "bits"], [64, "bits64"]]) {
    const vectorsOf = api[`curandGetDirectionVectors${bits}`];
    const set = curandDirectionVectorSet[`CURAND_DIRECTION_VECTORS_${bits}_JOEKUO6`];
    const [{ dimension, vectors }] = ROWS.get(`curandStateSobol${bits}_t`);
    const plain = vectorsOf(set).vectors;
    assert.equal(plain.length, 20000 * bits);
    assert.deepEqual(
      Array.from(plain.subarray(dimension * bits, (dimension + 1) * bits), String),
      vectors.map(String),
    );
    assert.deepEqual(vectorsOf(bits === 32 ? 103 : 101), { status: 104, vectors: null });

    const { constants } = api[`curandGetScrambleConstants${bits}`]();
    const tables = { directions: vectorsOf(set + 1).vectors, constants };
    // This offset's Gray code has every bit, so its point sums every vector.
    const points = (scramble) => {
      using rng = createGenerator(gpu, `sobol${bits}`, {
        dimensions: 300,
        offset: 0xaaaaaaaaaaaaaaaan,
        scramble,
      });
      return drained(rng[call](1200));
    };
    assert.deepEqual(await points(tables), await points({ seed: 0 }));
    const own = { directions: plain.slice(0, bits), constants: constants.slice(5, 6) };
    const given = curand(gpu, { [`scramble${bits}`]: own });
    assert.deepEqual(given[`curandGetDirectionVectors${bits}`](set + 1).vectors, own.directions);
    assert.deepEqual(given[`curandGetScrambleConstants${bits}`]().constants, own.constants);
  }
});
